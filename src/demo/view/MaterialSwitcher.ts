import { AdditiveBlending, type Material, type Mesh, type MeshStandardMaterial, type Object3D } from "three";
import { GreyscaleMaterial, type GreyscaleMaterialOptions } from "three-noir";

/** Switches a subject's surfaces between their own materials and `GreyscaleMaterial`. Glows, sprites and lines stay. */
export class MaterialSwitcher {
  readonly ownMaterials = new Map<Mesh, Material>();
  private readonly twins = new Map<Material, GreyscaleMaterial>();

  constructor(root: Object3D) {
    root.traverse((object) => {
      const mesh = object as Mesh<never, MeshStandardMaterial>;
      if (!mesh.isMesh || mesh.material.blending === AdditiveBlending || mesh.userData.keepsMaterial) return;
      this.ownMaterials.set(mesh, mesh.material);
      if (!this.twins.has(mesh.material))
        this.twins.set(mesh.material, GreyscaleMaterial.from(mesh.material));
    });
  }

  apply(options: GreyscaleMaterialOptions): void {
    for (const twin of this.twins.values()) twin.setValues(options);
    for (const [mesh, own] of this.ownMaterials) mesh.material = this.twins.get(own) ?? own;
  }

  restore(): void {
    for (const [mesh, own] of this.ownMaterials) mesh.material = own;
  }

  dispose(): void {
    this.restore();
    for (const twin of this.twins.values()) twin.dispose();
  }
}
