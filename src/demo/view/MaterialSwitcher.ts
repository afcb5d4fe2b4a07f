import { AdditiveBlending, type Material, type Mesh, type Object3D } from "three";
import { GreyscaleMaterial, type GreyscaleMaterialOptions } from "three-noir";

/** Switches a subject's surfaces between their own materials and `GreyscaleMaterial`. Glows, sprites and lines stay. */
export class MaterialSwitcher {
  readonly ownMaterials = new Map<Mesh, Material | Material[]>();
  private readonly twins = new Map<Material, GreyscaleMaterial>();

  constructor(root: Object3D) {
    root.traverse((object) => {
      const mesh = object as Mesh;
      const materials = [mesh.material].flat();
      if (
        !mesh.isMesh ||
        mesh.userData.keepsMaterial ||
        materials.some(({ blending }) => blending === AdditiveBlending)
      )
        return;
      this.ownMaterials.set(mesh, mesh.material);
      for (const material of materials)
        if (!this.twins.has(material)) this.twins.set(material, GreyscaleMaterial.from(material));
    });
  }

  apply(options: GreyscaleMaterialOptions): void {
    for (const twin of this.twins.values()) twin.setValues(options);
    const twinOf = (own: Material): Material => this.twins.get(own) ?? own;
    for (const [mesh, own] of this.ownMaterials)
      mesh.material = Array.isArray(own) ? own.map(twinOf) : twinOf(own);
  }

  restore(): void {
    for (const [mesh, own] of this.ownMaterials) mesh.material = own;
  }

  dispose(): void {
    this.restore();
    for (const twin of this.twins.values()) twin.dispose();
  }
}
