import {
  Box3,
  CubeTexture,
  Data3DTexture,
  DataArrayTexture,
  DataTexture,
  DepthTexture,
  Group,
  RedIntegerFormat,
  Sphere,
  Texture,
  Vector3,
} from "three";
import { float } from "three/tsl";
import { applyGreyscale, GreyscaleMaterial, NoirPass, toGrey, withoutGreyscale } from "three-noir";
import { expect, test, vi } from "vitest";

test.each([
  [Array.from({ length: 9 }, () => new Sphere()), /region.length must be at most 8 shapes, but got 9/],
  [new Vector3(), /region must be a Sphere, a Box3, a Plane, an array of them/],
  ["everywhere", /region must be a Sphere/],
  [[new Sphere(), null], /region\[1\] must be a Sphere, a Box3 or a Plane, but got null/],
  [{ map: new Texture() }, /region.bounds must be a Box3, but got undefined/],
  [{ bounds: new Box3() }, /region.map must be a Texture/],
  ...[new DataArrayTexture(), new Data3DTexture(), new CubeTexture()].map((map) => [
    { map, bounds: new Box3() },
    /region.map must be a Texture of two dimensions/,
  ]),
  [float(1), /needs the applyGreyscale of "three-noir\/tsl"/],
])("the bad region %# is refused, and the old values stay", (region, message) => {
  const sphere = new Sphere();
  const handle = applyGreyscale(new Group(), { region: sphere });
  expect(() => handle.setValues({ regionFeather: 1, region })).toThrow(message);
  expect(handle.region).toBe(sphere);
  expect(handle.regionFeather).toBe(0);
});

test.each([
  [{ keepColors: Array(5).fill("red") }, /keepColors must be an array of up to 4 colours/],
  [{ keepColors: ["red", null] }, /keepColors\[1\] must be a Color/],
  [{ vignetteCenter: [1] }, /vignetteCenter must be a Vector2 or two finite numbers/],
  [{ formula: { hues: [1, 1, 1] } }, /formula.hues must be six finite numbers/],
  [{ formula: { hues: Array(6).fill(1), weights: [1, 0, 0] } }, /formula must be one of/],
  [{ formula: { mix: [["rec601", 2]] } }, /formula.mix must be pairs/],
  [{ camera: {} }, /camera must be a Camera, or null/],
])("%j is refused", (options, message) => {
  const pass = new NoirPass();
  expect(() => pass.setValues({ lift: 1, ...options })).toThrow(message);
  expect(pass.lift).toBe(0);
});

test("a message shows the start of a picture's bytes, and reads no more", () => {
  let reads = 0;
  const bytes = new Proxy(Array(100_000).fill(7), {
    get: (...parameters) => ++reads && Reflect.get(...parameters),
  });
  for (const picture of [bytes, new Uint8ClampedArray(1920 * 1080 * 4).fill(7)]) {
    expect(() => toGrey(picture)).toThrow("but got [7, 7, 7, 7, 7, 7, …].");
  }
  expect(reads).toBeLessThan(20);
});

test.each([
  ["a material", () => new GreyscaleMaterial()],
  ["a pass", () => new NoirPass()],
  ["a handle", () => applyGreyscale(new Group())],
])("a __proto__ key gets a warning, and leaves %s as it was", (_, create) => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const target = create();
  const prototype = Object.getPrototypeOf(target);
  target.setValues(JSON.parse('{ "__proto__": { "intensity": 0 }, "constructor": 1 }'));
  expect(Object.getPrototypeOf(target)).toBe(prototype);
  expect(warn.mock.calls).toEqual([
    [expect.stringContaining('"__proto__" is not an option')],
    [expect.any(String)],
  ]);
  warn.mockRestore();
});

test("a frozen material takes no option", () => {
  const material = Object.freeze(new GreyscaleMaterial());
  expect(() => material.setValues({ intensity: 0, lights: true })).toThrow("a frozen object");
  expect(material.intensity).toBe(1);
});

test("withoutGreyscale needs a function", () => {
  expect(() => withoutGreyscale()).toThrow("callback must be a function");
});

test("a texture that cannot be a pattern is refused", () => {
  const pass = new NoirPass({ pattern: "dots" });
  const integers = new DataTexture(null, 1, 1, RedIntegerFormat);
  for (const pattern of [new CubeTexture(), new Data3DTexture(), new DepthTexture(), integers, { image: {} }])
    expect(() => pass.setValues({ pattern })).toThrow(
      /pattern must be one of .*"lines", or a 2D colour Texture/,
    );
  expect(pass.pattern).toBe("dots");
});
