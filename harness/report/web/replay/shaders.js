// The one program that draws everything. Places are in the camera's frame, so none is large.

export const VERTEX = `#version 300 es
uniform mat3 shaping;  // From the mesh to the body's own frame.
uniform mat3 turning;  // From there to the camera's.
uniform vec3 origin;
uniform vec3 lens;     // Across, up, and the near plane.
in vec3 corner;
out vec3 own;
out vec3 seen;
void main() {
  own = shaping * corner;
  seen = origin + turning * own;
  gl_Position = vec4(seen.xy * lens.xy, -seen.z - 2.0 * lens.z, -seen.z);
}`;

export const FRAGMENT = `#version 300 es
precision highp float;
uniform mat3 turning;
uniform vec4 colour;
uniform float core;    // Half the line that a round thing surrounds. Below zero for a thing with flat faces.
uniform float checks;  // The size of the ground's pattern. Zero for a character, which has a visor instead.
in vec3 own;
in vec3 seen;
out vec4 pixel;
void main() {
  vec3 outward = normalize(own - vec3(0.0, clamp(own.y, -abs(core), abs(core)), 0.0));
  vec3 normal = core < 0.0 ? normalize(cross(dFdx(seen), dFdy(seen))) : turning * outward;
  if (dot(normal, seen) > 0.0) normal = -normal;
  float light = 0.62 + 0.42 * dot(normal, normalize(vec3(-0.35, 0.75, 0.55)));
  // Off the grid, so that no face of a level lies between two checks.
  vec3 cell = own / max(checks, 1e-6) + 0.371;
  vec3 sides = clamp(sin(3.14159265 * cell) / (3.0 * fwidth(cell) + 1e-4), -1.0, 1.0);
  bool isVisor = outward.z < -0.45 && own.y > 0.8 * core && outward.y < 0.45;
  light *= checks > 0.0 ? 1.0 + 0.06 * sides.x * sides.y * sides.z : (isVisor ? 0.2 : 1.15);
  pixel = vec4(colour.rgb * light * colour.a, colour.a);
}`;
