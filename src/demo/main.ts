import { WebGLRenderer } from "three";
import { Demo } from "./Demo.js";
import { clearMessage, listenForDismiss, showAlert, showState } from "./ui/messages.js";
import { byId } from "./ui/page.js";

const canvas = byId<HTMLCanvasElement>("view");
const context = canvas.getContext("webgl2", { antialias: true, powerPreference: "high-performance" });

if (context) {
  canvas.addEventListener("webglcontextlost", () =>
    showState("gpu", "The GPU was reset. Waiting for it to return…"),
  );
  canvas.addEventListener("webglcontextrestored", () => {
    showState("gpu");
    clearMessage();
  });
  listenForDismiss();
  // A picture keeps its alpha, so the canvas is cleared to transparent.
  new Demo(new WebGLRenderer({ canvas, context, alpha: true }));
} else {
  document.body.classList.add("unsupported");
  showAlert(
    "This demo needs WebGL 2, which this browser lacks or has turned off. " +
      "Try a current browser, and allow hardware acceleration in its settings.",
  );
}
