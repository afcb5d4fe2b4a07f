import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { expectColumns, expectFrame, expectPixel } from "../support/Frame.js";
import { animateFor } from "../support/pages.js";
import { file, fixture, isRed, picture, shareOf, square, squareData } from "./samples.js";
import { useDemo } from "./visit.js";

const visit = useDemo();
const red = picture("Rouge é.PNG", [[255, 0, 0]]);

const green = picture("green.png", [[0, 255, 0]]);

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "three-noir-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, { buffer }] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), buffer);
  }
  return folder;
}

async function expectRedSquare(demo, name) {
  expect(await demo.alert.textContent()).toBe("");
  expect(await demo.subject()).toBe(name);
  await demo.setMode("Objects");
  await demo.press("No objects");
  const frame = await demo.shown();
  expect(isRed(frame.at()), `${name}: ${frame.at()}`).toBe(true);
  expect(shareOf(frame, isRed)).toBeGreaterThan(0.2);
  expect(shareOf(frame, isRed)).toBeLessThan(0.6);
}

test("compressed models open with the local decoders, and go grey in each mode", async () => {
  const demo = await visit();
  for (const name of ["draco.glb", "meshopt.glb", "ktx2.glb"]) {
    await demo.open(fixture(name));
    await expectRedSquare(demo, name);
    await demo.press("All objects");
    for (const mode of ["Objects", "Material", "Noir"]) {
      await demo.setMode(mode);
      const pixel = (await demo.shown()).at();
      expectPixel(pixel, pixel[0], 0);
      expect(pixel[0]).toBeGreaterThan(30);
    }
  }
  await demo.press("Street");
  expect(await demo.subject()).toBe("Night street");
});

test("a .gltf finds its side files, picked singly or as a folder, and names stay text", async () => {
  const demo = await visit();
  const name = "<img src=x> Café 100%.GLTF";
  const model = square(name, { buffer: "../data/100% sure.bin", image: "maps/Rouge%20%C3%A9.png" });
  const data = file("100% sure.bin", squareData);
  await demo.open([model, data, red]);
  await expectRedSquare(demo, name);
  expect(await demo.page.locator("aside img, aside i").count()).toBe(0);

  const folder = folderOf({
    "model/square.gltf": model,
    "data/100% sure.bin": data,
    [`model/maps/${red.name}`]: red,
    [`decoy/${red.name}`]: picture("", [[0, 255, 0]]),
  });
  await demo.open(folder, "Open folder");
  await expectRedSquare(demo, "square.gltf");
});

test("a dropped file or folder opens, with progress while it loads", async () => {
  const demo = await visit();
  const folder = folderOf({
    "a/square.gltf": square("", { image: "maps/red.png" }),
    "a/maps/red.png": red,
    "red.png": red,
  });
  await demo.page.locator("#progress").evaluate((bar) => {
    new MutationObserver(() => {
      if (!bar.hidden) window.whileLoading = document.querySelector("[role=status]").textContent;
    }).observe(bar, { attributes: true });
  });
  const session = await demo.page.context().newCDPSession(demo.page);
  for (const [path, name] of [
    ["red.png", "red.png"],
    ["a", "square.gltf"],
  ]) {
    const data = { items: [], files: [join(folder, path)], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
    }
    await demo.page.locator("#subject", { hasText: name }).waitFor();
    expect(await demo.page.evaluate(() => window.whileLoading)).toBe(`Opening "${name}"…`);
  }
  await expectRedSquare(demo, "square.gltf");
});

test("a model's animation plays once motion is allowed, and stays in view", async () => {
  const demo = await visit();
  await demo.setMode("Objects");
  const grow = ({ animations: [{ samplers, channels }] }) => {
    samplers[0].output = 4;
    channels[0].target.path = "scale";
  };
  const redRows = async () =>
    [...(await demo.shown()).pixels()].filter(([pixel]) => isRed(pixel)).map(([, , y]) => y);
  const hop = ({ nodes }) => Object.assign(nodes[0], { scale: [5, 5, 5] });
  for (const edit of [grow, hop]) {
    await demo.open(square("moving.gltf", { isAnimated: true, edit }));
    await demo.press("No objects");
    expect((await redRows()).length).toBeGreaterThan(200);
  }
  const [start] = await redRows();
  await demo.set({ animate: true });
  const isHighUp = async () => {
    const rows = await redRows();
    expect(rows.length).toBeGreaterThan(200);
    return rows[0] < start - 40;
  };
  await expect.poll(isHighUp, { timeout: 60_000 }).toBe(true);
});

test("a model is framed at its own size, though it travels far or has a broken vertex", async () => {
  const demo = await visit();
  const broken = Buffer.concat([squareData, squareData.subarray(0, 60)]);
  broken.writeFloatLE(Number.NaN, squareData.length + 48);
  const addVertex = (json) => {
    json.buffers[0].byteLength = json.bufferViews[0].byteLength = broken.length;
    Object.assign(json.accessors[0], { byteOffset: squareData.length, count: 5 });
    json.accessors[1].count = 5;
  };
  await demo.open([
    square("a.gltf", { isAnimated: true, buffer: "a.bin", edit: addVertex }),
    file("a.bin", broken),
  ]);
  await expectRedSquare(demo, "a.gltf");
  await demo.set({ animate: true });
  await animateFor(demo.page, 1.5);
  await expectRedSquare(demo, "a.gltf");
});

test("a model that travels far is followed, beside a still prop or a hidden part", async () => {
  const demo = await visit();
  const farData = Buffer.from(squareData);
  farData.writeFloatLE(50_000, 88 + 12);
  for (const [i, scale] of [0.2, 0].entries()) {
    const edit = ({ nodes, scenes }) => {
      nodes.push({ mesh: 0, scale: [scale, scale, scale], translation: [-20_000, 0, 0] });
      scenes[0].nodes.push(1);
    };
    await demo.open([
      square(`${i}.gltf`, { isAnimated: true, buffer: "a.bin", edit }),
      file("a.bin", farData),
    ]);
    await expectRedSquare(demo, `${i}.gltf`);
  }
  await demo.set({ animate: true });
  await animateFor(demo.page, 1);
  await expectRedSquare(demo, "1.gltf");
});

test("a figure that throws something small is framed, and not what it throws", async () => {
  const demo = await visit();
  await demo.setMode("Objects");
  const farData = Buffer.from(squareData);
  farData.writeFloatLE(50_000, 88 + 12);
  const edit = ({ nodes, scenes, meshes, materials }) => {
    materials.push({ extensions: { KHR_materials_unlit: {} } });
    meshes.push({ primitives: [{ ...meshes[0].primitives[0], material: 1 }] });
    Object.assign(nodes[0], { mesh: 1, scale: [0.05, 0.05, 0.05] });
    scenes[0].nodes.push(nodes.push({ mesh: 0 }) - 1);
  };
  await demo.open([
    square("throw.gltf", { isAnimated: true, buffer: "a.bin", edit }),
    file("a.bin", farData),
  ]);
  await expectRedSquare(demo, "throw.gltf");
});

test("all of a wide model is in view, in a square frame", async () => {
  const demo = await visit({ viewport: { width: 610, height: 324 } });
  await demo.setMode("Objects");
  // The second rotation brings one end towards the camera, where it takes the most room.
  for (const rotation of [
    [0, 0, 0, 1],
    [0, 0.3, 0, 0.954],
  ]) {
    const edit = ({ nodes }) => Object.assign(nodes[0], { scale: [1, 0.03, 1], rotation });
    await demo.open(square("wide.gltf", { edit }));
    await demo.press("No objects");
    const frame = await demo.shown();
    const columns = [...frame.pixels()].filter(([pixel]) => isRed(pixel)).map(([, x]) => x);
    expect(Math.min(...columns)).toBeGreaterThan(1);
    expect(Math.max(...columns)).toBeLessThan(frame.width - 2);
    expect(new Set(columns).size).toBeGreaterThan(0.7 * frame.width);
  }
});

test("a model lists each glTF material once, and one of them goes grey on every mesh that has it", async () => {
  const demo = await visit();
  await demo.setMode("Objects");
  const edit = (json) => {
    const [{ primitives }] = json.meshes;
    json.materials = ["Paint", "Paint", undefined].map((name) => ({ ...json.materials[0], name }));
    // The loader clones the last material for the mesh with normals.
    json.meshes = [0, 1, 2, 2].map((material) => ({
      primitives: [{ ...structuredClone(primitives[0]), material }],
    }));
    json.meshes[3].primitives[0].attributes.NORMAL = 0;
    json.nodes = json.meshes.map((_, mesh) => ({ mesh, translation: [1100 * mesh, 0, 0] }));
    json.scenes[0].nodes = [0, 1, 2, 3];
  };
  await demo.open(square("four.gltf", { edit }));
  const names = await demo.control("one material").locator("option").allTextContents();
  expect(names).toEqual(["none", "1. Paint", "2. Paint", "3. unnamed"]);
  for (const [name, redSquares] of [
    ["1. Paint", 3],
    ["2. Paint", 3],
    ["3. unnamed", 2],
  ]) {
    await demo.set({ "one material": name });
    const frame = await demo.shown();
    const isRedColumn = (x) => Array.from({ length: frame.height }, (_, y) => frame.at(x, y)).some(isRed);
    const columns = Array.from({ length: frame.width }, (_, x) => Number(isRedColumn(x)));
    expect(columns.join("").match(/1+/g).length, name).toBe(redSquares);
  }
});

test("glass absorbs as it does at its own size", async () => {
  const demo = await visit();
  await demo.setMode("Objects");
  const pixels = [];
  for (const scale of [1, 1e-5]) {
    const edit = ({ nodes, materials, extensionsUsed }) => {
      nodes[0].scale = [scale, scale, scale];
      extensionsUsed.push("KHR_materials_volume");
      const volume = {
        thicknessFactor: 100,
        attenuationDistance: 100 * scale,
        attenuationColor: [0.5, 0.5, 0.5],
      };
      materials[0].extensions.KHR_materials_volume = volume;
      materials[0].pbrMetallicRoughness = { metallicFactor: 0, roughnessFactor: 0 };
    };
    await demo.open(square("glass.gltf", { isGlass: true, edit }));
    pixels.push((await demo.shown()).at());
  }
  expectPixel(pixels[1], pixels[0], 2);
});

test("files open as people really keep them", async () => {
  const demo = await visit();
  const junk = file("", "Mac OS X");
  const unused = (json) => {
    json.images.push({ uri: "absent.png" });
    json.textures.push({ source: 1 }, {});
  };
  for (const files of [
    { "._a.gltf": junk, "__MACOSX/a.gltf": junk, "a.gltf": square("") },
    { "a.gltf": square("", { image: "tex 0.png" }), "textures/tex 0.png": red },
    { "a.gltf": square("", { image: "C:\\art\\tex 0.png" }), "textures/tex 0.png": red },
    { "a.gltf": square("", { edit: unused }) },
    { "a.gltf": square("", { image: "Wood.png" }), "Wood.png": red, "wood.png": green },
    { "a.gltf": square("", { image: "wood.png" }), "x/Wood.png": green, "x/wood.png": red },
    { "a.gltf": square("", { buffer: "100%face.bin" }), "100%face.bin": file("", squareData) },
    { "a.gltf": square("", { buffer: "a%20b.bin" }), "a%20b.bin": file("", squareData) },
  ]) {
    await demo.open(folderOf(files), "Open folder");
    await expectRedSquare(demo, "a.gltf");
  }
  await demo.open(file("photo.jfif", fixture("turned.jpg").buffer));
  expect(await demo.subject()).toBe("photo.jfif");

  await demo.open([square("a.gltf", { image: green.name }), square("b.gltf"), green, file("c.txt", "text")]);
  expect(await demo.status.textContent()).toMatch(/Opened "a.gltf".*Left out: "b.gltf", "c.txt"\./);
  const twoModels = {
    "a/a.gltf": square("", { image: "x.png" }),
    "b/b.gltf": square(""),
    "b/maps/x.png": red,
  };
  await demo.open(folderOf(twoModels), "Open folder");
  expect(await demo.status.textContent()).toMatch(
    /^Opened "b.gltf". "a.gltf" could not be opened.*"x.png" is missing/,
  );
  await expectRedSquare(demo, "b.gltf");
  await demo.open(folderOf({ ".DS_Store": junk }), "Open folder");
  expect(await demo.alert.textContent()).toMatch(/holds no files/);
});

test("a glowing model stays legible in material mode, and a model of one mesh is grey in spot colour", async () => {
  const demo = await visit();
  const edit = (json) => {
    json.materials = [
      {
        pbrMetallicRoughness: { baseColorFactor: [0, 0, 0, 1] },
        emissiveTexture: { index: 0 },
        emissiveFactor: [1, 1, 1],
      },
    ];
  };
  await demo.open(square("sign.gltf", { edit }));
  for (const mode of ["Material", "Spot colour"]) {
    await demo.setMode(mode);
    const pixel = (await demo.shown()).at();
    expectPixel(pixel, pixel[0], 0);
    expect(pixel[0]).toBeGreaterThan(50);
  }
});

test("a failed download of a decoder says so, and works later; choosing the street drops a load", async () => {
  const demo = await visit({ tolerated: /Failed to load resource/ });
  const decoder = /draco.*\.wasm/;
  await demo.page.route(decoder, (route) => route.abort(), { times: 1 });
  await demo.open(fixture("draco.glb"));
  expect(await demo.alert.textContent()).toMatch(/decoder could not be downloaded/);

  const held = new Promise((resolve) => demo.page.route(decoder, resolve, { times: 1 }));
  await demo.page.getByLabel("Open files").setInputFiles(fixture("draco.glb"));
  await demo.press("Street");
  const worker = demo.page.waitForEvent("worker");
  await (await held).continue();
  await (await worker).waitForEvent("close");
  await demo.settle();
  expect(await demo.subject()).toBe("Night street");

  await demo.open(fixture("draco.glb"));
  await expectRedSquare(demo, "draco.glb");
});

test("with bloom on a clear ground, the saved file looks like the screen", async () => {
  const demo = await visit();
  const clear = [0, 0, 0, 0];
  await demo.open(picture("bar.png", [clear, [255, 255, 255], clear], 400, 280));
  await demo.page.addStyleTag({ content: "#frame.picture { background: #404040 }" });
  await demo.set({ preset: "plain", "drawn by": "postprocessing, with bloom" });
  const [shown, saved] = [await demo.shown(), await demo.saved()];
  const [level, , , alpha] = saved.at(120, 140);
  expect(shown.at(120, 140)[0]).toBeGreaterThan(64 + 16);
  expectPixel(shown.at(120, 140), (level * alpha + 64 * (255 - alpha)) / 255, 2);

  await demo.open(picture("half.png", [[180, 180, 180, 64]]));
  expectPixel((await demo.saved()).at(), [180, 180, 180, 64], 3);

  const glows = [];
  for (const width of [400, 1600]) {
    await demo.open(
      picture(
        "edge.png",
        [
          [255, 255, 255],
          [0, 0, 0],
        ],
        width,
        width / 2,
      ),
    );
    glows.push((await demo.saved()).at(0.6 * width));
  }
  expectPixel(glows[1], glows[0], 3);
});

test("pictures open upright, keep their alpha, and save at full size", async () => {
  const demo = await visit();
  await demo.set({ preset: "plain" });
  for (const name of ["halves.webp", "halves.avif"]) {
    await demo.open(fixture(name));
    expectColumns(await demo.saved(), [76, 150], 2);
  }

  for (const name of ["turned.jpg", "turned.webp"]) {
    await demo.open(fixture(name));
    const turned = await demo.saved();
    expect([turned.width, turned.height]).toEqual([32, 64]);
    expectPixel(turned.at(16, 8), 76, 2);
    expectPixel(turned.at(16, 56), 150, 2);
  }

  await demo.open(
    picture(
      "glass.png",
      [
        [255, 0, 0],
        [255, 0, 0, 128],
        [255, 0, 0, 0],
      ],
      1501,
      903,
    ),
  );
  for (const mode of ["Noir", "Objects"]) {
    await demo.setMode(mode);
    const glass = await demo.saved();
    expect([glass.width, glass.height]).toEqual([1501, 903]);
    expectColumns(glass, [
      [76, 76, 76, 255],
      [76, 76, 76, 128],
      [0, 0, 0, 0],
    ]);
  }
});

test("a picture is saved texel for texel", async () => {
  const demo = await visit();
  const levels = Array.from({ length: 801 }, (_, x) => (97 * x) % 256);
  await demo.open(
    picture(
      "lines.png",
      levels.map((level) => [level, level, level]),
      801,
      333,
    ),
  );
  await demo.set({ preset: "plain" });
  expectFrame(await demo.saved(), (_, x) => [levels[x]], 1);
});

test("a picture too large for the GPU is scaled down, with a notice", async () => {
  const demo = await visit();
  await demo.open(picture("wide.png", [[255, 0, 0]], 40_000, 100));
  const [, width, height] = (await demo.status.textContent()).match(/40000 × 100.*down to (\d+) × (\d+)/);
  await demo.set({ preset: "plain" });
  const saved = await demo.saved();
  expect([saved.width, saved.height]).toEqual([+width, +height]);
  expectPixel(saved.at(), 76);
});

test("a bad file gets a message with its name and the cause, and the scene stays", async () => {
  const demo = await visit({ tolerated: /Couldn't load texture|DRACOLoader|Unknown extension/ });
  await demo.open(fixture("meshopt.glb"));
  const before = await demo.shown();
  const huge = join(folderOf({ "huge.glb": file("", "") }), "huge.glb");
  truncateSync(huge, 512 * 2 ** 20 + 1);
  const cut = ({ name, buffer }, length = buffer.length - 20) => file(name, buffer.subarray(0, length));
  const extensions = ["KHR_materials_pbrSpecularGlossiness"];
  const requireOldMaterial = (json) =>
    Object.assign(json, { extensionsUsed: extensions, extensionsRequired: extensions });
  const garbled = fixture("draco.glb");
  garbled.buffer.fill(7, garbled.buffer.indexOf("DRACO", garbled.buffer.indexOf("BIN")));

  for (const [files, message] of [
    [file("nothing.glb", ""), /"nothing.glb".* empty/],
    [file("notes.txt", "text"), /"notes.txt".* not a glTF, STL/],
    [file("text.glb", "some text"), /"text.glb".* not what its name says/],
    [file("bare.gltf", '{"asset":{"version":"2.0"}}'), /"bare.gltf".* nothing to draw/],
    [cut(fixture("draco.glb")), /"draco.glb".* cut short/],
    [cut(fixture("ktx2.glb"), 6), /"ktx2.glb".* cut short/],
    [garbled, /"draco.glb".* damaged/],
    [cut(square("cut.gltf")), /"cut.gltf".* cut short/],
    [cut(red, 100), /"Rouge é.PNG".* cut short/],
    [square("a.gltf", { buffer: "a.bin" }), /"a.gltf".* "a.bin" is missing/],
    [square("b.gltf", { image: "maps/b.png" }), /"b.gltf".* "maps\/b.png" is missing/],
    [
      [square("c.gltf", { buffer: "c.bin" }), cut(file("c.bin", squareData))],
      /"c.gltf".* "c.bin" is cut short/,
    ],
    [[square("d.gltf", { image: "d.png" }), file("d.png", "text")], /"d.gltf".* texture "d.png" is damaged/],
    [[square("t.gltf", { image: "t.tga" }), file("t.tga", "text")], /"t.gltf".* "t.tga".* not a PNG/],
    [[file("ship.blend", "BLENDER"), red], /"ship.blend".* Export it as .glb/],
    ...["red", null].map((value) => [
      square("n.gltf", {
        edit: ({ materials: [first] }) =>
          Object.assign(first.pbrMetallicRoughness, { baseColorFactor: [value, 0, 0, 1] }),
      }),
      /"n.gltf".* baseColorFactor.* not a number/,
    ]),
    [square("e.gltf", { image: "https://example.invalid/e.png" }), /"e.gltf".* remote address/],
    [square("f.gltf", { buffer: "//example.invalid/f.bin" }), /"f.gltf".* remote address/],
    [square("g.gltf", { edit: requireOldMaterial }), /"g.gltf".* needs KHR_materials_pbrSpecularGlossiness/],
    [file("h.gltf", '{"asset":{"version":"1.0"}}'), /"h.gltf".* glTF 1.0/],
    [huge, /"huge.glb".* larger than 512 MB/],
  ]) {
    await demo.open(files);
    expect(await demo.alert.textContent()).toMatch(message);
    expect(await demo.subject()).toBe("meshopt.glb");
  }
  await demo.setMode("Objects");
  await demo.setMode("Noir");
  expectFrame(await demo.shown(), before, 0);
});

/** Runs in the page. It counts real GL objects, and passes each call on. */
function countGlObjects() {
  const { prototype } = WebGL2RenderingContext;
  window.glObjects = {};
  for (const kind of ["Texture", "Buffer", "Renderbuffer", "Framebuffer", "Program", "VertexArray"]) {
    const [create, remove, alive] = [prototype[`create${kind}`], prototype[`delete${kind}`], new Set()];
    window.glObjects[kind] = alive;
    prototype[`create${kind}`] = function () {
      const object = create.call(this);
      alive.add(object);
      return object;
    };
    prototype[`delete${kind}`] = function (object) {
      alive.delete(object);
      remove.call(this, object);
    };
  }
}

test("opening files in turn leaves no more on the GPU", async () => {
  const demo = await visit({ before: countGlObjects });
  const files = [
    square("glass.gltf", { isGlass: true }),
    fixture("ktx2.glb"),
    square("a.gltf"),
    fixture("draco.glb"),
    red,
  ];
  await demo.set({ "drawn by": "postprocessing, with bloom" });
  const counts = [];
  for (let round = 0; round < 3; round++) {
    for (const [i, each] of files.entries()) {
      await demo.open(each);
      await demo.setMode(["Material", "Objects", "Noir", "Spot colour", "Objects"][i]);
      await demo.settle();
    }
    counts.push(
      await demo.page.evaluate(() =>
        Object.entries(window.glObjects).map(([kind, { size }]) => `${kind} ${size}`),
      ),
    );
  }
  expect(counts.at(-1)).toEqual(counts[1]);
});
