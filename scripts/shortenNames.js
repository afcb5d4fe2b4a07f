// A user's minifier shortens variables, but neither property names nor anything inside a GLSL string. So the build does that.
import { minifySync } from "vite";

// Leaving a name out of these lists is always safe.

/** Properties that nothing outside the library uses, and that are never stored or written in a JavaScript string. */
const properties = `
  accessorFor accessors adapter addBox addHandles addPlane amount area asLayer atLayer attach axes axisBias backdrop
  backgroundIntensity backgroundLayers begin beginView bend blurScale blurSize blurUniforms brightnessOffset callbackOf
  callbacks cameraId canOutline canOverlap cellSize cellsPerPixel chain checkIndex choices clayAlbedo clearStep
  clearToNothing cleared commit compileBackdrop constants consumers consumingHandles contrasts corner cover
  coverMaterial covered coversClear creaseChord createDraw createTileRenderer crossing currentFormula darkLevel darkness
  defaultSamples defaults deferredId depthError depthFormatOf depthTarget deviations direction display disposeOutlines
  downscale drawBackdrop drawStage drawStages drawn draws drawsBlur during dustCells dustDensity dustSeed edgeVariance
  editCount emptyDepth encoding ensure ensureInstances expected falloff farAway feather fields fillChain fillIn
  findOverlap firstClearColor fitted followsSurface forBackground forSurface forget frame frameBounds frameSize
  frameToGrid framing freeTexture fromDisplay frozenFrame gain gaussianTail generation glide goal greyOf grow
  hairFraction halfway hasCleanDepth hasDrawn hasInAnyLayer held highlight highlightMax highlightStart hold hueEdge
  huesX huesY inherit inherited inheritedFrom innerRenders inputBits install instanceRow instancesOf intervals
  invertDistance isAlone isDirty isEncoded isFading isFormulaOnly isInstalled isKnown isLate isOldGLSL isOutermost isOwn
  isPerspective isPremultiplied isReversed isSmooth keepBlur keeps kept keptBlurScale keptIds keptObjects lastHue
  lastMaterialId lateMesh layersBefore layersClay layersOver layersWeight layout leadingDraws logarithm look markBias
  markExtent matches materialId maxHalfFloat maxRoughness maxShapes minLength minRowSpacing minStep multiplies nearest
  nullable onAncestorAdded onBeforeDraw onChildMoved onClear onCloned onCompile onDispose onFrame onFrameStart
  onOpaqueList onOptionsChange onRegionSpace onRenderStart onReplace onShaderChange onTargetTexture originalTarget
  outlineStyle overlays ownPartOf ownUniforms owner pack pairs paper parts passLayerOf passed pinholeLength pixelSize
  pixels positionX positionY positionZ positions prepared previousConsumers randomCount reach reading readsNeighbors
  recipe recipeFor recipeOf record recordClear recordConsumer recordDraw records registry release releaseAfterFrame
  remainderOf renderDepth renderScene renders rendersData repeatableBlending require restores root rowCount rowEdits
  sampledAt sampler saturationEdge scalePoints sceneId sceneTarget score scratchWidth screen selectShader sentEdits
  setFrame setInput setMask setOwn setShapes setSpace setState setUnprojection shaderUniforms shortSide showsConverted
  showsIn showsInnerRender slope softness soleHandleId soleHandleOf sourceOf spacing stage strengths stride support
  surfaceUniforms swizzle takesNodes targetFor targets texelSize textureOf textureUser toBlurUV toBuffer toDisplay
  toFrame toHeight toMask toRay toeEnd toeSlope touching typeFor uncover uniformsOf unions unprojection unwrap
  updateBranch updatePatch updateUniforms updatedAt upload usageOf usages useUV userCount usesInk validate viewCount
  viewId wasLastDeferred wholeFrame withDepthTarget without working worth wrapDraw written wrongRenderer ySign
`;

/** GLSL functions that only other GLSL files call. */
const functions = `
  noirAdvance noirBlend noirBrightest noirCeiling noirColorOf noirConvert noirCovered noirCuts noirDeband noirDepthAt
  noirDot noirDust noirFaceAt noirFetch noirFramePixel noirHeightOf noirInputAt noirInside noirIsDarkAround
  noirLineSet noirMark noirMidtones noirMoveOnto noirPixelOf noirPremultiplier noirReadSource noirRepair noirRotate
  noirSafeAlpha noirScratches noirShadesAround noirShuffle noirSlopesAround noirStep noirStripe noirTexelAt noirToBuffer
  noirToDisplay noirToLinear noirToSRGB noirToScreen noirToneOf noirTrace noirUpright noirViewAt
`;

const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** @type {(names: string, prefix?: string) => Map<string, string>} */
function shorten(names, prefix = "") {
  const list = names.trim().split(/\s+/);
  return new Map(
    list.map((name, i) => [name, prefix + letters[Math.floor(i / 26)] + letters[26 + (i % 26)]]),
  );
}

export const shortProperties = shorten(properties);
// The prefix stays, because src/webgl/internals/patchShader.ts finds the library's names by it.
const shortFunctions = shorten(functions, "noir");

/** @type {(name: string) => string} The token by which a shader reads a constant, as in src/webgl/glsl.ts. */
const tokenOf = (name) => `NOIR_${name.replace(/[A-Z]/g, "_$&").toUpperCase()}`;
const shortTokens = new Map([...shortProperties].map(([name, short]) => [tokenOf(name), tokenOf(short)]));

export const shortenedFiles = /\/src\/(core|webgl|webgpu|react)\/.*\.ts$/;

/** @type {import("vite").Plugin} */
export const shortenProperties = {
  name: "shorten-properties",
  transform: {
    filter: { id: shortenedFiles },
    handler(source, id) {
      const include = new RegExp(`^(${[...shortProperties.keys()].join("|")})$`);
      const { code, map } = minifySync(`${id}.js`, source, {
        mangleProps: { include, cache: Object.fromEntries(shortProperties) },
        mangle: false,
        compress: false,
        codegen: { removeWhitespace: false },
        sourcemap: true,
      });
      return { code, map };
    },
  },
};

/** A function with its parameters and body, in minified GLSL. One with more than two levels of inner blocks is not matched. */
const glslFunction = /\w+\([^()]*\)\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}/g;
const glslDeclaration = /\b(?:float|int|bool|[ib]?vec\d|mat\w+|sampler2D|Noir\w+) ([a-z]\w*)(?=[=,;)])/g;

/** @type {(source: string) => string} */
function shortenLocals(source) {
  // Code that is inserted later refers to the locals by name.
  if (/#include|NOIR_LAYERS/.test(source)) return source;
  const locals = [...new Set([...source.matchAll(glslDeclaration)].map(([, name]) => name))];
  return source.replace(/(?<![.\w])\w+/g, (word) => letters[locals.indexOf(word)] ?? word);
}

/** @type {(shader: string) => string} Shortens the locals, layout fields, functions, constants and floats of minified GLSL. */
export const shortenShader = (shader) =>
  shader
    .replace(glslFunction, shortenLocals)
    .replace(/(?<=\bnoir\w+\.)\w+/g, (field) => shortProperties.get(field) ?? field)
    .replace(/\w+/g, (word) => shortFunctions.get(word) ?? shortTokens.get(word) ?? word)
    .replace(/(?<=\d\.)0\b|\b0(?=\.0*[1-9])/g, "");
