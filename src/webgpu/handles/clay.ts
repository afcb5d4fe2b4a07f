import {
  anisotropyB,
  anisotropyT,
  diffuseColor,
  materialAnisotropy,
  materialClearcoat,
  materialEmissive,
  materialIOR,
  materialIridescence,
  materialMetalness,
  materialReference,
  materialReflectivity,
  materialRoughness,
  materialSheen,
  materialSpecular,
  materialSpecularColor,
  materialSpecularIntensity,
  mix,
  normalView,
  overrideNodes,
  vec3,
} from "three/tsl";
import type {
  MeshPhongNodeMaterial,
  MeshPhysicalNodeMaterial,
  MeshSSSNodeMaterial,
  Node,
  NodeBuilder,
  NodeMaterial,
} from "three/webgpu";
import { clayAlbedo } from "../../core/handles/grades.js";
import type { Float } from "../nodes/uniforms.js";

// The TSL version of shaders/clay.glsl.

const litTypes = /^Mesh(Lambert|Phong|Standard|Physical|Toon|SSS)(Node)?Material$/;

/** Returns a stand-in for one build of a lit material, whose surface is mixed with plaster. The material is unchanged. */
export function withClay(given: NodeMaterial, amount: Float): NodeMaterial {
  const material = given as MeshPhysicalNodeMaterial &
    Pick<MeshPhongNodeMaterial, "specularNode"> &
    Pick<MeshSSSNodeMaterial, "thicknessColorNode">;
  if (!litTypes.test(material.type) || material.useTransmission) return material;
  const clay = amount.toVar();
  const toward = (value: unknown, plaster: number): Float => mix(value as Float, plaster, clay);
  const nodes = {
    emissiveNode: toward(material.emissiveNode ?? materialEmissive, 0),
    specularNode: toward(material.specularNode ?? materialSpecular, 0),
    roughnessNode: toward(material.roughnessNode ?? materialRoughness, 1),
    metalnessNode: toward(material.metalnessNode ?? materialMetalness, 0),
    iorNode: toward(material.iorNode ?? materialIOR, 1.5),
    specularIntensityNode: toward(material.specularIntensityNode ?? materialSpecularIntensity, 1),
    specularColorNode: toward(material.specularColorNode ?? materialSpecularColor, 1),
    // A node for one of these would turn its feature on.
    clearcoatNode: material.useClearcoat ? toward(material.clearcoatNode ?? materialClearcoat, 0) : null,
    sheenNode: material.useSheen ? toward(material.sheenNode ?? materialSheen, 0) : null,
    iridescenceNode: material.useIridescence
      ? toward(material.iridescenceNode ?? materialIridescence, 0)
      : null,
    anisotropyNode: material.useAnisotropy ? toward(material.anisotropyNode ?? materialAnisotropy, 0) : null,
    diffuseRoughnessNode: material.useDiffuseRoughness
      ? toward(material.diffuseRoughnessNode ?? materialReference("diffuseRoughness", "float"), 0)
      : null,
    retroreflectivityNode: material.useRetroreflection
      ? toward(material.retroreflectivityNode ?? materialReference("retroreflectivity", "float"), 0)
      : null,
    thicknessColorNode: material.thicknessColorNode ? toward(material.thicknessColorNode, 0) : null,
  };
  const methods = {
    setupDiffuseColor(builder: NodeBuilder): void {
      material.setupDiffuseColor.call(standIn, builder);
      diffuseColor.xyz.assign(mix(diffuseColor.xyz, vec3(clayAlbedo), clay));
    },
    setupVariants(builder: NodeBuilder): void {
      material.setupVariants.call(standIn, builder);
      if (!material.useAnisotropy) return;
      const tangent = normalView
        .cross(vec3(0.6, 0.8, 0))
        .normalize()
        .toVar();
      anisotropyT.assign(mix(anisotropyT, tangent, clay));
      anisotropyB.assign(mix(anisotropyB, normalView.cross(tangent), clay));
    },
    // An `envMap` on a Phong or Lambert material is a reflection, whose strength has no node property.
    setupLighting(builder: NodeBuilder): Node {
      return overrideNodes(
        [[materialReflectivity, toward(materialReference("reflectivity", "float"), 0)]],
        material.setupLighting.call(standIn, builder),
      );
    },
  };
  // Assigning these would reach the user's material, if `material` is a ghost's stand-in.
  const standIn: NodeMaterial = Object.create(
    material,
    Object.getOwnPropertyDescriptors({ ...nodes, ...methods }),
  );
  return standIn;
}
