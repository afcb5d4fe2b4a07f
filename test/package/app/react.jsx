// The situations of react.test.js. `show` mounts one under StrictMode, or changes its props.
import {
  Instance,
  Instances,
  MeshPortalMaterial,
  OrthographicCamera,
  RenderTexture,
  View,
} from "@react-three/drei";
import { Canvas, extend, useFrame, useThree } from "@react-three/fiber";
import { EffectComposer, Vignette } from "@react-three/postprocessing";
import { StrictMode, Suspense, use, useRef } from "react";
import { createRoot } from "react-dom/client";
import { applyGreyscale, GreyscaleMaterial } from "three-noir";
import { Greyscale, Noir, useGreyscale } from "three-noir/react";

function Square(props) {
  return (
    <mesh {...props}>
      <planeGeometry args={[400, 400]} />
      <meshBasicMaterial color="red" />
    </mesh>
  );
}

const loading = new Promise((resolve) => Object.assign(window, { finishLoading: resolve }));
const Late = (props) => use(loading) ?? <Square {...props} />;

function Item({ x, isExempt }) {
  const instance = useRef();
  useGreyscale(isExempt ? instance : null, { intensity: 0 });
  return <Instance ref={instance} position-x={x} />;
}

const GreyMaterial = extend(GreyscaleMaterial);

function Hook(options) {
  useGreyscale(
    useThree((state) => state.scene),
    options,
  );
  return <color attach="background" args={["red"]} />;
}

const inCanvas = {
  hooks({ hooks, own }) {
    const scene = useThree((state) => state.scene);
    if (own) applyGreyscale(scene, own);
    return [
      <Square key="square" />,
      ...Object.entries(hooks).map(([key, options]) => <Hook key={key} {...options} />),
    ];
  },
  material: (props) => (
    <mesh>
      <planeGeometry args={[400, 400]} />
      <GreyMaterial color="red" lightPower={0} lightAmbient={1} {...props} />
    </mesh>
  ),
  kept({ isKept }) {
    const mesh = useRef();
    return (
      <>
        <Noir
          keepObjects={isKept ? [mesh] : undefined}
          outlineObjects={isKept ? [mesh] : null}
          outline={0.01}
        />
        <Square ref={mesh} position-x={-200} />
        <Square position-x={200} />
      </>
    );
  },
  composer: (props) => (
    <>
      <Noir {...props} />
      <Square />
      <EffectComposer autoClear={false}>
        <Vignette darkness={0} />
      </EffectComposer>
    </>
  ),
  portal: ({ blend }) => (
    <>
      <mesh>
        <planeGeometry args={[400, 400]} />
        <MeshPortalMaterial blend={blend}>
          <Square />
        </MeshPortalMaterial>
      </mesh>
      <Noir />
    </>
  ),
  texture: (options) => (
    <mesh>
      <planeGeometry args={[400, 400]} />
      <meshBasicMaterial>
        <RenderTexture attach="map">
          <Square />
          <Noir {...options} />
        </RenderTexture>
      </meshBasicMaterial>
    </mesh>
  ),
  group: ({ isOn = true, ...options }) =>
    isOn ? (
      <Greyscale {...options}>
        <Square />
      </Greyscale>
    ) : (
      <Square />
    ),
  noir: ({ isOn = true, ...options }) => (
    <>
      <Square />
      {isOn && <Noir {...options} />}
    </>
  ),
  scene({ tween, ...options }) {
    const handle = useGreyscale(
      useThree((state) => state.scene),
      options,
    );
    useFrame(() => {
      window.handles = new Set(window.handles).add(handle.current);
      if (tween !== undefined) handle.current.intensity = tween;
    });
    return <color attach="background" args={["red"]} />;
  },
  suspense() {
    const mesh = useRef();
    useGreyscale(mesh);
    return (
      <Suspense fallback={<color attach="background" args={["blue"]} />}>
        <Late ref={mesh} position-x={-200} />
        <Greyscale intensity={0.5}>
          <Late position-x={200} />
        </Greyscale>
      </Suspense>
    );
  },
  instances: ({ places, exempt }) => (
    <Greyscale>
      <Instances>
        <planeGeometry args={[32, 96]} />
        <meshBasicMaterial color="red" />
        {places.map((x) => (
          <Item key={x} x={x} isExempt={x === exempt} />
        ))}
      </Instances>
    </Greyscale>
  ),
};

const flat = { flat: true, orthographic: true, style: { position: "fixed", inset: 0 } };

/** Two views side by side. Each prop holds the options of a `<Noir>`, if there is to be one. */
function Views({ left, right, beside }) {
  return (
    <>
      {Object.entries({ left, right }).map(([side, options]) => (
        <View key={side} style={{ float: side, width: "50%", height: innerHeight }}>
          <OrthographicCamera makeDefault position-z={5} />
          <Square />
          {options && <Noir {...options} />}
        </View>
      ))}
      <Canvas {...flat}>
        <View.Port />
        {beside && <Noir {...beside} />}
      </Canvas>
    </>
  );
}

const root = createRoot(document.body.appendChild(document.createElement("div")));

window.show = (name, props) => {
  const Situation = inCanvas[name];
  // These of drei's are right one frame late.
  const frameloop = ["instances", "portal", "texture"].includes(name) ? "always" : "demand";
  root.render(
    <StrictMode>
      {Situation ? (
        <Canvas {...flat} frameloop={frameloop}>
          <Situation {...props} />
        </Canvas>
      ) : (
        <Views {...props} />
      )}
    </StrictMode>,
  );
};
