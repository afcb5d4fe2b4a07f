/** Returns the warnings so far, which then no longer fail the test. */
export function takeWarnings() {
  const messages = console.warn.mock.calls.map((parts) => parts.join(" "));
  console.warn.mockClear();
  return messages;
}
