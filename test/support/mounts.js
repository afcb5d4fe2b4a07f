import { hosts } from "#hosts";

/** Each pass on each renderer of the project that is running. */
export const mounts = hosts.flatMap((host) =>
  Object.entries(host.passes).map(([name, mount]) => ({ name: `${name} on ${host.name}`, host, mount })),
);

/** The same, and a handle on the scene, which takes the same options but for glow and structure. */
export const lookMounts = [
  ...mounts,
  ...hosts.map((host) => ({
    name: `a handle on ${host.name}`,
    host,
    mount: ({ renderer, scene, camera }, options) => ({
      pass: host.applyGreyscale(scene, options),
      render: () => renderer.render(scene, camera),
    }),
  })),
];
