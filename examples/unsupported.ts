// Says why an example's page stays blank.
if (!document.createElement("canvas").getContext("webgl2")) {
  const message = Object.assign(document.createElement("strong"), { role: "alert" });
  message.textContent = "This example needs WebGL 2, which this browser lacks or has turned off. ";
  document.querySelector("#caption")?.prepend(message);
}
