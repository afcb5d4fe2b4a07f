import { strToU8, zipSync } from "three/addons/libs/fflate.module.js";
import { expect, test } from "vitest";
import { file, fixture, isRed, picture, shareOf, square } from "./samples.js";
import { linkTo, useDemo } from "./visit.js";

const visit = useDemo();
const inColor = { fragment: linkTo({ mode: "noir", look: { saturation: 1 } }) };

// Each sample is one upright triangle. Formats for 3D printers have z up.
const corners = [
  [-1, -1, 0],
  [1, -1, 0],
  [0, 1, 0],
];
const zUp = corners.map(([x, y]) => [x, 0, y]);
const lines = (rows, prefix = "") => rows.map((row) => `${prefix}${row.join(" ")}\n`).join("");
const zip = (name, entries) =>
  file(
    name,
    zipSync(
      Object.fromEntries(
        Object.entries(entries).map(([path, content]) => [
          path,
          typeof content === "string" ? strToU8(content) : content,
        ]),
      ),
    ),
  );

const textSTL = `solid a\nfacet normal 0 0 0\nouter loop\n${lines(zUp, "vertex ")}endloop\nendfacet\nendsolid a\n`;
const binarySTL = Buffer.concat([
  Buffer.from("solid, as some programs begin a binary file".padEnd(80)),
  Buffer.from(new Uint32Array([1]).buffer),
  Buffer.from(new Float32Array([0, 0, 0, ...zUp.flat()]).buffer),
  Buffer.alloc(2),
]);
const obj = `mtllib My Paint.mtl\n${lines(corners, "v ")}vt 0 0\nusemtl paint\nf 1/1 2/1 3/1\nusemtl other\nf 3/1 2/1 1/1\n`;
const mtl = "newmtl paint\nKd 1 1 1\nKs 0 0 0\nmap_Kd C:\\Users\\me\\Red.PNG\n";
const ply = `ply\nformat ascii 1.0\nelement vertex 3\n${lines([["x"], ["y"], ["z"]], "property float ")}element face 1\nproperty list uchar int vertex_indices\nend_header\n${lines(corners)}3 0 1 2\n`;
const binaryPLY = Buffer.concat([
  Buffer.from(ply.replace("ascii", "binary_little_endian").replace(/(?<=end_header\n).*/s, "")),
  Buffer.from(new Float32Array(corners.flat()).buffer),
  Buffer.from([3]),
  Buffer.from(new Int32Array([0, 1, 2]).buffer),
]);
const threeMF = zip("part.3MF", {
  "_rels/.rels": '<Relationships><Relationship Target="/3D/a.model" Id="a" Type="b"/></Relationships>',
  "3D/a.model": `<model><resources><object id="1" type="model"><mesh><vertices>${zUp.map(([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>`).join("")}</vertices><triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh></object></resources><build><item objectid="1"/></build></model>`,
});
const asOnWindows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
const red = picture("red.png", [[255, 0, 0]], 2, 2);

test("STL, OBJ, PLY, FBX and 3MF open upright, in any letter case and as Windows saves them", async () => {
  const demo = await visit(inColor);
  for (const model of [
    file("text.STL", textSTL),
    file("windows.stl", asOnWindows(textSTL)),
    file("binary.stl", binarySTL),
    file("scan.Ply", ply),
    file("windows.ply", asOnWindows(ply)),
    file("binary.ply", binaryPLY),
    file("padded.ply", ply.replaceAll("\n", "  \n")),
    fixture("triangle.fbx"),
    threeMF,
    file("classic Mac.obj", obj.replaceAll("\n", "\r")),
    file("alone.OBJ", asOnWindows(obj)),
  ]) {
    await demo.open(model);
    expect([await demo.alert.textContent(), await demo.subject()]).toEqual(["", model.name]);
    const frame = await demo.shown();
    const widthAt = (y) =>
      Array.from({ length: frame.width }, (_, x) => frame.at(x, y)[0] > 110).filter(Boolean).length;
    expect([widthAt(100) > 10, widthAt(180) > 1.5 * widthAt(100)], model.name).toEqual([true, true]);
  }
  expect(await demo.status.textContent()).toMatch(/shown without "My Paint.mtl"/);
  await demo.setMode("Material");
  expect((await demo.shown()).at()[0]).toBeGreaterThan(110);
});

test("a zip opens with its side files, and a missing texture only gets a notice", async () => {
  const demo = await visit(inColor);
  const entries = { "ship/ship.obj": obj, "ship/my paint.MTL": mtl, "__MACOSX/ship/._ship.obj": "x" };
  await demo.open(zip("ship.ZIP", { ...entries, "ship\\maps\\red.png": red.buffer }));
  expect([await demo.subject(), await demo.status.textContent()]).toEqual(["ship.obj", ""]);
  expect(shareOf(await demo.shown(), isRed)).toBeGreaterThan(0.05);
  await demo.open(zip("ship.zip", entries));
  expect(await demo.status.textContent()).toMatch(/shown without ".*Red.PNG"/);
  expect((await demo.shown()).at()[1]).toBeGreaterThan(110);
  await demo.open(zip("a.zip", { "a.gltf": square("a.gltf").buffer }));
  expect(await demo.subject()).toBe("a.gltf");
});

test("a refusal names the cause and what to do, and a good picture opens beside a broken one", async () => {
  const demo = await visit();
  await demo.open([file("a.png", "broken"), red]);
  expect([await demo.subject(), await demo.status.textContent()]).toEqual([
    "red.png",
    expect.stringContaining('"a.png" could not be opened'),
  ]);

  const bomb = zip("bomb.zip", { "a.stl": textSTL });
  // The unpacked size, in the archive's directory.
  bomb.buffer.writeUInt32LE(2 ** 30, bomb.buffer.indexOf("PK\x01\x02") + 24);
  for (const [model, message] of [
    [bomb, /unpacks to is larger than 512 MB/],
    [{ ...bomb, name: "bomb.3mf" }, /unpacks to is larger than 512 MB/],
    [zip("notes.zip", { "notes.txt": "a" }), /holds no model/],
    [zip("cad.zip", { "part.step": "a" }), /"cad.zip".*"part.step".*Export it as .glb/],
    [file("cut.stl", binarySTL.subarray(0, 120)), /cut short/],
    [file("old.fbx", "a"), /Export it again, as .glb/],
    [file("empty.obj", "# nothing"), /nothing to draw/],
  ]) {
    await demo.open(model);
    expect([await demo.alert.textContent(), await demo.subject()]).toEqual([
      expect.stringMatching(message),
      "red.png",
    ]);
  }
});
