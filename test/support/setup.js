import { afterEach, beforeEach, expect, vi } from "vitest";

// A broken shader does not throw, so anything on the console fails the test that caused it.

beforeEach(() => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  vi.spyOn(console, "warn").mockImplementation(() => {});
});

afterEach(() => {
  const messages = [...console.error.mock.calls, ...console.warn.mock.calls].map((parts) => parts.join(" "));
  vi.restoreAllMocks();
  // three notes which optional extensions a software renderer lacks.
  const complaints = messages.filter((message) => !/KHR_parallel_shader_compile/.test(message));
  expect(complaints, complaints.join("\n")).toEqual([]);
});
