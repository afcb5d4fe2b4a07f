import { create } from "../page.js";

// The controls are the browser's own inputs, so the wheel scrolls the panel and never changes a value.

export interface Control {
  element: HTMLElement;
  /** Shows the current value. */
  refresh(): void;
}

export interface Binding<Value> {
  get(): Value;
  set(value: Value): void;
}

/** `holder` is called each time, since undo replaces the settings. */
export function bind<Holder, Key extends keyof Holder>(holder: () => Holder, key: Key): Binding<Holder[Key]> {
  return { get: () => holder()[key], set: (value) => void Reflect.set(holder() as object, key, value) };
}

/** Tells the panel of an edit. During a drag `isFinal` is false, so that one undo reverts the whole drag. */
function announce(element: HTMLElement, isFinal: boolean): void {
  element.dispatchEvent(new CustomEvent("edit", { bubbles: true, detail: { isFinal } }));
}

export function listen(input: HTMLElement, take: () => void, types = ["input", "change"]): void {
  for (const type of types) {
    input.addEventListener(type, () => {
      take();
      announce(input, type !== "input");
    });
  }
}

export function row(label: string, ...inputs: HTMLElement[]): HTMLElement {
  // The row is a label, so a click anywhere on it reaches its input.
  const element = create(inputs.length > 1 ? "div" : "label", { className: "row" });
  element.append(create("span", { textContent: label }), ...inputs);
  (inputs.at(-1) as HTMLElement).ariaLabel = label;
  return element;
}

export interface Choice {
  value: string;
  label?: string;
  disabled?: boolean;
}

export function select(label: string, binding: Binding<string>, choices: () => Choice[]): Control {
  const input = create("select");
  listen(input, () => binding.set(input.value), ["change"]);
  let listed = "";
  return {
    element: row(label, input),
    refresh(): void {
      const now = choices();
      if (JSON.stringify(now) !== listed) {
        const options = now.map(({ value, label, disabled = false }) =>
          create("option", { value, text: label ?? value, disabled }),
        );
        input.replaceChildren(...options);
      }
      listed = JSON.stringify(now);
      input.value = binding.get();
    },
  };
}

export function checkbox(label: string, binding: Binding<boolean>): Control {
  const input = create("input", { type: "checkbox" });
  listen(input, () => binding.set(input.checked), ["change"]);
  return { element: row(label, input), refresh: () => void Object.assign(input, { checked: binding.get() }) };
}

export function colorPicker(label: string, binding: Binding<number>): Control {
  const input = create("input", { type: "color" });
  listen(input, () => binding.set(Number.parseInt(input.value.slice(1), 16)));
  const refresh = (): void =>
    void Object.assign(input, { value: `#${binding.get().toString(16).padStart(6, "0")}` });
  return { element: row(label, input), refresh };
}

export function buttons(
  actions: Record<string, () => unknown>,
  isEnabled: (label: string) => boolean = () => true,
): Control {
  const element = create("div", { className: "buttons" });
  const all = Object.entries(actions).map(([textContent, action]) => {
    const button = element.appendChild(create("button", { type: "button", textContent }));
    listen(button, action, ["click"]);
    return button;
  });
  return {
    element,
    refresh(): void {
      for (const button of all) button.disabled = !isEnabled(button.textContent);
    },
  };
}

/** Shows a sentence, or nothing while there is none. */
export function note(text: () => string | undefined): Control {
  const element = create("p", { className: "note" });
  return {
    element,
    refresh: () => void Object.assign(element, { textContent: text() ?? "", hidden: !text() }),
  };
}

/** Shows some controls only while they have an effect. */
export function when(isShown: () => boolean, ...controls: Control[]): Control {
  const element = create("div", { className: "rows" });
  element.append(...controls.map((control) => control.element));
  return {
    element,
    refresh(): void {
      element.hidden = !isShown();
      if (!element.hidden) for (const control of controls) control.refresh();
    },
  };
}

export function group(title: string, open: boolean, ...controls: Control[]): Control {
  const content = when(() => true, ...controls);
  const element = create("details", { open });
  element.append(create("summary", { textContent: title }), content.element);
  return { element, refresh: content.refresh };
}

/** A collapsed group whose values are costly, and are therefore computed only while it is open. */
export function lazyGroup(title: string, ...controls: Control[]): Control {
  const { element, refresh } = group(title, false, ...controls);
  const refreshIfOpen = (): void => {
    if ((element as HTMLDetailsElement).open) refresh();
  };
  element.addEventListener("toggle", refreshIfOpen);
  return { element, refresh: refreshIfOpen };
}
