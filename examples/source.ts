// Shows the source of the example that the address names.
const sources = import.meta.glob<string>("./*.{js,jsx}", { query: "?raw", import: "default", eager: true });

function show(): void {
  const name = location.hash.slice(1);
  (document.querySelector("h1") as HTMLElement).textContent = name;
  (document.querySelector("pre") as HTMLElement).textContent =
    sources[`./${name}`] ?? "There is no such example.";
}
addEventListener("hashchange", show);
show();
