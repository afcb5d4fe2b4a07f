import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { expectColumns, expectFrame, expectPixel } from "../support/Frame.js";
import * as props from "../support/props.js";
import { faded } from "../support/reference.js";

const { backgrounds, basic, halfRed, inColumns, panorama, red, wall } = props;

describe.each(hosts)(
  "$name",
  ({ createStage, reuseStage, applyGreyscale, GreyscaleMaterial, compose, isNodeHost }) => {
    /** Greys the whole scene, and compares that with the plain frame greyed afterwards. */
    async function expectGreyedAfterwards(stage, tolerance = 1) {
      const plain = await stage.shoot();
      expect(plain.colorfulness).toBeGreaterThan(40);
      applyGreyscale(stage.scene);
      const greyed = await stage.shoot();
      expect(greyed.colorfulness).toBe(0);
      expectFrame(greyed, (_, x, y) => [...faded(plain.at(x, y)), plain.at(x, y)[3]], tolerance);
    }

    const sharing = (stage, material = basic(red)) =>
      inColumns([0, 1, 2].map(() => stage.add(wall(material))));

    test("three meshes share a material, and follow its edits and animations", async () => {
      const stage = await createStage();
      const meshes = sharing(stage);
      const { material } = meshes[0];
      applyGreyscale(meshes[0]);
      applyGreyscale(meshes[2], { intensity: 0.5 });
      expectColumns(await stage.shoot(), [76, red, halfRed]);
      expect(meshes.map((mesh) => mesh.material)).toEqual([material, material, material]);

      material.color.setHex(0x00ff00);
      expectColumns(await stage.shoot(), [150, [0, 255, 0], [75, 202, 75]]);

      const track = new THREE.ColorKeyframeTrack(".material.color", [0, 1], [0, 0, 1, 0, 0, 1]);
      const mixer = new THREE.AnimationMixer(meshes[1]);
      mixer.clipAction(new THREE.AnimationClip("blue", 1, [track])).play();
      mixer.update(0.5);
      expectColumns(await stage.shoot(), [29, [0, 0, 255], [15, 15, 142]]);
    });

    test("meshes that share a material keep their own formulas", async () => {
      const stage = await reuseStage();
      const handles = sharing(stage).map((mesh) => applyGreyscale(mesh));
      expectColumns(await stage.shoot(), [76, 76, 76]);
      handles[1].formula = "value";
      handles[2].formula = { weights: [0.5, 0, 0] };
      expectColumns(await stage.shoot(), [76, 255, 127.5]);
    });

    test("the nearest handle wins, and dispose hands an object back", async () => {
      const stage = await createStage();
      const meshes = sharing(stage);
      const group = stage.add(new THREE.Group().add(meshes[1], meshes[2]));
      const all = applyGreyscale(stage.scene);
      const some = applyGreyscale(group, { intensity: 0.5 });
      const one = applyGreyscale(meshes[2], { intensity: 0 });
      expectColumns(await stage.shoot(), [76, halfRed, red]);
      one.dispose();
      expectColumns(await stage.shoot(), [76, halfRed, halfRed]);
      all.dispose();
      expectColumns(await stage.shoot(), [red, halfRed, halfRed]);
      some.dispose();
      expectColumns(await stage.shoot(), [red, red, red]);

      applyGreyscale(group);
      some.dispose();
      expectColumns(await stage.shoot(), [red, 76, 76]);
    });

    test("follows children that come, go and move, and swapped materials", async () => {
      const stage = await createStage();
      const [first, second, third] = sharing(stage);
      const group = stage.add(new THREE.Group());
      applyGreyscale(group);
      expectColumns(await stage.shoot(), [red, red, red]);
      group.add(first, new THREE.Group().add(second));
      expectColumns(await stage.shoot(), [76, 76, red]);
      stage.add(first);
      group.attach(third);
      second.material = basic([0, 255, 0]);
      expectColumns(await stage.shoot(), [red, 150, 76]);
    });

    test("runs the user's onBeforeRender, set before or after", async () => {
      const stage = await reuseStage();
      const meshes = sharing(stage);
      const calls = [];
      meshes[0].onBeforeRender = () => calls.push("before");
      for (const mesh of meshes) applyGreyscale(mesh);
      meshes[1].onBeforeRender = () => calls.push("after");
      const previous = meshes[2].onBeforeRender;
      meshes[2].onBeforeRender = function (...args) {
        previous.apply(this, args);
        calls.push("chained");
      };
      expectColumns(await stage.shoot(), [76, 76, 76]);
      expect(calls.sort()).toEqual(["after", "before", "chained"]);
    });

    test.each([
      ["instanced", props.instancedColumns],
      ["batched", props.batchedColumns],
    ])("%s columns take an intensity each", async (_, create) => {
      const stage = await reuseStage();
      const material = basic(red);
      const handle = applyGreyscale(stage.add(create(material)));
      expectColumns(await stage.shoot(), [76, 76, 76]);
      handle.setIntensityAt(1, 0);
      expectColumns(await stage.shoot(), [76, red, 76]);
      handle.setIntensityAt(1, 9);
      handle.setIntensityAt(2, 0);
      handle.intensity = 0.5;
      expectColumns(await stage.shoot(), [halfRed, halfRed, red]);
      expect([0, 1, 2].map((index) => handle.getIntensityAt(index))).toEqual([1, 1, 0]);

      const above = stage.add(create(material)).translateY(1.5).translateZ(3);
      applyGreyscale(above).setIntensityAt(0, 0);
      const frame = await stage.shoot();
      expectColumns(frame, [halfRed, halfRed, red]);
      expectPixel(frame.at(4, 44), red);
      expectPixel(frame.at(44, 44), 76);
    });

    test("a sprite keeps its alpha", async () => {
      const stage = await reuseStage({ alpha: true });
      const map = props.solidTexture([255, 0, 0, 128]);
      applyGreyscale(stage.add(new THREE.Sprite(new THREE.SpriteMaterial({ map }))), { intensity: 0.5 });
      expectPixel((await stage.shoot()).at(), [83, 19, 19, 128]);
    });

    test("a premultiplied material is greyed as the straight one is", async () => {
      const stage = await reuseStage({ alpha: true });
      const options = { transparent: true, opacity: 0.4 };
      const materials = [false, true].map((premultipliedAlpha) =>
        basic(red, { ...options, premultipliedAlpha }),
      );
      applyGreyscale(stage.add(new THREE.Group().add(...inColumns(materials.map(wall)))), {
        formula: "oklab",
      });
      expectColumns(await stage.shoot(), Array(2).fill([54.6, 54.6, 54.6, 102]));
    });

    test.each(["Basic", "Lambert", "Phong", "Standard", "Physical", "Toon", "Matcap", "Normal"])(
      "greys Mesh%sMaterial",
      async (kind) => {
        const stage = (await reuseStage()).lookFrom(0, 1, 4);
        const material = THREE.MaterialLoader.createMaterialFromType(`Mesh${kind}Material`);
        material.color?.setHex(0xff6020);
        props.lightStage(stage, material);
        stage.add(new THREE.Mesh(new THREE.SphereGeometry(), material));
        await expectGreyedAfterwards(stage);
      },
    );

    const dots = () => new THREE.SphereGeometry(1, 6, 4);
    const objects = {
      points: () => new THREE.Points(dots(), new THREE.PointsMaterial({ color: "red", size: 0.3 })),
      lines: () => new THREE.LineSegments(dots(), new THREE.LineBasicMaterial({ color: "lime" })),
      "dashed lines": () =>
        new THREE.Line(
          dots().toNonIndexed(),
          new THREE.LineDashedMaterial({ color: "red" }),
        ).computeLineDistances(),
      sprite: () => new THREE.Sprite(new THREE.SpriteMaterial({ color: "blue" })),
      "skinned mesh": () => props.bentBar(basic(red)),
      "morphed mesh": () => props.morphedBox(basic(red)),
      LOD: () => new THREE.LOD().addLevel(wall(basic([0, 0, 255])), 0).addLevel(wall(basic(red)), 2),
      "material array": () =>
        new THREE.Mesh(
          new THREE.BoxGeometry(),
          [0, 1, 2, 3, 4, 5].map((side) => basic([50 * side, 255 - 50 * side, 0])),
        ),
      GreyscaleMaterial: () => wall(new GreyscaleMaterial({ color: "red", intensity: 0.2 })),
      "lit GreyscaleMaterial": () =>
        wall(new GreyscaleMaterial({ color: "red", intensity: 0, lights: true })).add(
          new THREE.AmbientLight(),
        ),
    };

    test.each(Object.keys(objects))("greys a %s, in the same outline", async (name) => {
      const stage = (await reuseStage()).lookFrom(2, 2, 3);
      stage.add(objects[name]());
      await expectGreyedAfterwards(stage);
    });

    test("a leaf keeps its cut-out and its shadow", async () => {
      const stage = (await reuseStage({ size: [96, 96] })).lookFrom(1, 3, 4);
      props.lightStage(stage, new THREE.MeshLambertMaterial());
      const options = { map: props.leafTexture(), alphaTest: 0.5, side: THREE.DoubleSide };
      stage.add(wall(new THREE.MeshLambertMaterial(options))).rotateX(-1).castShadow = true;
      await expectGreyedAfterwards(stage);
    });

    test("is exactly grey in blue fog, under orange light, with dithering", async () => {
      const stage = await reuseStage();
      props.stillLife(stage);
      stage.scene.fog = new THREE.Fog(0x0020ff, 2, 8);
      stage.scene.traverse(({ material }) => material && Object.assign(material, { dithering: true }));
      await expectGreyedAfterwards(stage);
    });

    test("greys the colour that would have been shown, and keeps the range for tone mapping", async () => {
      const stage = await reuseStage();
      const glowing = [2, 4, 8].map(
        (light) => new THREE.MeshBasicMaterial({ color: new THREE.Color(light, 0, 0) }),
      );
      stage.add(...inColumns(glowing.map(wall)));
      applyGreyscale(stage.scene);
      expectColumns(await stage.shoot(), [76, 76, 76]);
      // 0.299 of 2, 4 and 8, encoded.
      expectColumns(await stage.shoot(compose(stage)), [103.2, 139.1, 187.1]);
    });

    describe.each(Object.keys(backgrounds))("a %s background", (name) => {
      test("is greyed with its scene, and comes back", async () => {
        const stage = (await createStage()).lookFrom(1, 1, 3);
        backgrounds[name](stage);
        const plain = await stage.shoot();
        const { background } = stage.scene;
        await expectGreyedAfterwards(stage);
        expect(stage.scene.background).toBe(background);
        applyGreyscale(stage.scene).dispose();
        expectFrame(await stage.shoot(), plain, 0);
      });

      test("is grey from the first frame under a composer", async () => {
        const stage = (await createStage()).lookFrom(1, 1, 3);
        backgrounds[name](stage);
        applyGreyscale(stage.scene);
        const composer = compose(stage);
        for (let frame = 0; frame < 2; frame++) {
          const greyed = await stage.shoot(composer);
          expect(greyed.colorfulness).toBe(0);
          expect(Math.max(...greyed.greens)).toBeGreaterThan(50);
        }
      });
    });

    test("a greyed scene still lights an exempt object in colour", async () => {
      const stage = (await reuseStage()).lookFrom(0, 0, 3);
      stage.scene.environment = stage.scene.background = panorama(THREE.EquirectangularReflectionMapping);
      const material = new THREE.MeshStandardMaterial({ metalness: 1, roughness: 0.3 });
      applyGreyscale(stage.add(new THREE.Mesh(new THREE.SphereGeometry(0.7), material)), { intensity: 0 });
      const all = applyGreyscale(stage.scene);
      const greyed = await stage.shoot();
      all.dispose();
      const plain = await stage.shoot();
      expectPixel(greyed.at(), plain.at(), 0);
      expect(new Set(greyed.at().slice(0, 3)).size).toBeGreaterThan(1);
      expectPixel(greyed.at(1, 1), faded(plain.at(1, 1)));
    });

    test("an exempt object shows through a greyed pane", async () => {
      const stage = await reuseStage();
      const rose = stage.add(wall(basic(red)));
      const pane = stage.add(wall(basic([0, 0, 255], { transparent: true, opacity: 0.5 }))).translateZ(1);
      // WebGPURenderer blends in linear light, so its own frame with a grey pane is the reference.
      pane.material.color.setHex(0x1d1d1d);
      const expected = isNodeHost ? (await stage.shoot()).at() : [142, 15, 15];
      pane.material.color.setHex(0x0000ff);
      applyGreyscale(stage.scene);
      applyGreyscale(rose, { intensity: 0 });
      expectPixel((await stage.shoot()).at(), expected);
    });

    test("a HUD drawn by a second render stays in colour unless it is greyed too", async () => {
      const stage = await reuseStage();
      const [world, , badge] = sharing(stage);
      const hud = new THREE.Scene().add(badge);
      const both = {
        render() {
          stage.renderer.autoClear = true;
          stage.renderer.render(stage.scene, stage.camera);
          stage.renderer.autoClear = false;
          stage.renderer.render(hud, stage.camera);
        },
      };
      applyGreyscale(world.parent);
      expectColumns(await stage.shoot(both), [76, 76, red]);
      applyGreyscale(hud);
      expectColumns(await stage.shoot(both), [76, 76, 76]);
    });

    test("works on two renderers at once, and after compileAsync", async () => {
      const [stage, other] = [await createStage(), await createStage()];
      Object.assign(other, { scene: stage.scene });
      const meshes = sharing(stage);
      await other.renderer.compileAsync(other.scene, other.camera);
      const handle = applyGreyscale(meshes[1]);
      await stage.renderer.compileAsync(stage.scene, stage.camera);
      for (const each of [stage, other]) expectColumns(await each.shoot(), [red, 76, red]);
      handle.intensity = 0.5;
      for (const each of [other, stage]) expectColumns(await each.shoot(), [red, halfRed, red]);
    });

    test("leaves an override material, which holds data, alone", async () => {
      const stage = await reuseStage();
      stage.add(wall(basic(red)));
      stage.scene.overrideMaterial = new THREE.MeshNormalMaterial();
      const plain = await stage.shoot();
      applyGreyscale(stage.scene);
      expectFrame(await stage.shoot(), plain, 0);
    });

    test("changes neither toJSON nor the number of draws", async () => {
      const stage = await createStage();
      props.stillLife(stage);
      const measure = async () => {
        await stage.shoot();
        stage.renderer.info.autoReset = false;
        stage.renderer.info.reset();
        await stage.shoot();
        const { drawCalls, calls } = stage.renderer.info.render;
        return { draws: drawCalls ?? calls, json: JSON.stringify(stage.scene.toJSON()) };
      };
      const before = await measure();
      applyGreyscale(stage.scene);
      expect(await measure()).toEqual(before);
    });

    test("a saved canvas is grey", async () => {
      const stage = await reuseStage();
      applyGreyscale(stage.add(wall(basic(red))));
      stage.renderer.render(stage.scene, stage.camera);
      const file = await new Promise((resolve) => stage.renderer.domElement.toBlob(resolve));
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(await createImageBitmap(file), 0, 0);
      expectPixel(context.getImageData(0, 0, 1, 1).data, 76);
    });
  },
);
