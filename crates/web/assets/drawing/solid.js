// Solids on any grid, in parallel projection. They stand as in exported pictures.

import { memo } from "../memo.js";
import { ORIGIN, carried, inTile, key, moved, perAxis } from "./geometry.js";
import { shaded } from "./tints.js";

/** @import { At } from "../state/draft.js" */
/** @import { Grid, Vector } from "./geometry.js" */

/**
 * @typedef {{normal: Vector, corners: Vector[], inked: boolean[]}} Face Edge i runs from corner i to the next.
 * @typedef {{centre: Vector, faces: Face[], bonds: Vector[]}} Lump A cell: its open faces, or a ball's neighbours.
 * @typedef {{lumps: Lump[], middle: Vector}} Mesh
 * @typedef {{mesh: Mesh, tint: string, offset?: Vector, name?: string, opacity?: number}} Body
 * @typedef {{turn: number, tilt: number}} Pose With no turn and no tilt a solid is seen from above, as its layers are.
 * @typedef {(point: Vector) => Vector} Projection To pixels right and down, and a distance towards the eye.
 */

/** From above, in front and a little to the right. @type {Pose} */
export const USUAL_POSE = { turn: 0.5, tilt: 1.05 };

const INK = "#1d2433";

/** @param {Vector[]} points @returns {Vector} */
export const middleOf = (points) => points.reduce((sum, point) => moved(sum, point, 1 / points.length), ORIGIN);

/** @param {Grid} grid @param {At} at @returns {Vector} */
export const centreInSpace = (grid, at) => moved(inTile(grid, at).centre, carried(grid, at, grid.space));

/** @param {Vector[]} corners @param {Vector} inside @returns {Vector} */
function normalOf([a, b, c], inside) {
  const [u, v, out] = [moved(b, a, -1), moved(c, a, -1), moved(a, inside, -1)];
  const normal = perAxis((axis) => u[(axis + 1) % 3] * v[(axis + 2) % 3] - u[(axis + 2) % 3] * v[(axis + 1) % 3]);
  const sign = Math.sign(normal.reduce((sum, value, axis) => sum + value * out[axis], 0));
  return moved(ORIGIN, normal, sign / Math.hypot(...normal));
}

/** An edge is inked unless the surface runs flat across it. @param {Face[]} faces */
function inkEdges(faces) {
  /** @type {Map<string, [Face, number]>} */
  const single = new Map();
  for (const face of faces) {
    face.corners.forEach((from, edge) => {
      const name = String([...face.normal, ...moved(from, face.corners[(edge + 1) % face.corners.length])].map((value) => Math.round(97 * value)));
      const other = single.get(name);
      if (other) other[0].inked[other[1]] = face.inked[edge] = false;
      else single.set(name, [face, edge]);
    });
  }
}

/** @type {(grid: Grid) => (cells: At[]) => Mesh} */
const meshes = memo((grid) => memo((cells) => {
  const own = new Set(cells.map(key));
  const lumps = cells.flatMap(/** @returns {Lump[]} */ (at) => {
    const { neighbours, faces } = inTile(grid, at);
    const isJoined = neighbours.map((step) => own.has(key(moved(at, step))));
    if (isJoined.every(Boolean)) return [];
    const [centre, shift] = [centreInSpace(grid, at), carried(grid, at, grid.space)];
    if (grid.ball) return [{ centre, faces: [], bonds: neighbours.filter((_, side) => isJoined[side]).map((step) => centreInSpace(grid, moved(at, step))) }];
    const open = faces.filter((_, side) => !isJoined[side]).map((face) => face.map((corner) => moved(corner, shift)));
    return [{ centre, bonds: [], faces: open.map((corners) => ({ corners, normal: normalOf(corners, centre), inked: corners.map(() => true) })) }];
  });
  inkEdges(lumps.flatMap((lump) => lump.faces));
  return { lumps, middle: middleOf(lumps.map((lump) => lump.centre)) };
}));

/** @param {Grid} grid @param {At[]} cells */
export const meshOf = (grid, cells) => meshes(grid)(cells);

/** @param {Pose} pose @returns {Projection} in the solid's own units */
function turning({ turn, tilt }) {
  const [cos, sin, rise, lean] = [Math.cos(turn), Math.sin(turn), Math.cos(tilt), Math.sin(tilt)];
  return ([x, y, z]) => {
    const near = x * sin + y * cos;
    return [x * cos - y * sin, near * rise - z * lean, near * lean + z * rise];
  };
}

/** @param {Grid} grid @param {Body[]} bodies @returns {{middle: Vector, radius: number}} a ball that holds them */
export function extentOf(grid, bodies) {
  const points = bodies.flatMap(({ mesh, offset = ORIGIN }) =>
    mesh.lumps.flatMap(({ centre, faces }) => [centre, ...faces.flatMap((face) => face.corners)].map((point) => moved(point, offset))));
  const [low, high] = [Math.min, Math.max].map((pick) => perAxis((axis) => points.reduce((best, point) => pick(best, point[axis]), points[0]?.[axis] ?? 0)));
  const middle = middleOf([low, high]);
  return { middle, radius: points.reduce((most, point) => Math.max(most, Math.hypot(...moved(point, middle, -1))), 0) + (grid.ball ?? 0) + 0.05 };
}

/** @param {CanvasRenderingContext2D} pen @param {Vector[]} corners in pixels @param {Face} face @param {string} colour @param {number} width */
function paintFace(pen, corners, { inked }, colour, width) {
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(x, y);
  pen.closePath();
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [colour, shaded(colour, -0.1), width / 2];
  pen.fill();
  pen.stroke();
  pen.beginPath();
  corners.forEach(([x, y], edge) => {
    if (!inked[edge]) return;
    const [toX, toY] = corners[(edge + 1) % corners.length];
    pen.moveTo(x, y);
    pen.lineTo(toX, toY);
  });
  [pen.strokeStyle, pen.lineWidth] = [INK, width];
  pen.stroke();
}

/**
 * A ball, with half of each bond that comes towards the eye or goes from it.
 * @param {CanvasRenderingContext2D} pen @param {Vector} centre @param {Vector[]} bonds @param {number} radius @param {string} colour @param {number} width
 */
function paintBall(pen, centre, bonds, radius, colour, width) {
  const [x, y] = centre;
  const light = pen.createRadialGradient(x - 0.35 * radius, y - 0.4 * radius, 0.05 * radius, x, y, radius);
  [0.6, 0, -0.28].forEach((share, stop) => light.addColorStop(stop / 2, shaded(colour, share)));
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [light, INK, 0.7 * width];
  pen.fill();
  pen.stroke();
  pen.beginPath();
  for (const other of bonds.filter((near) => near[2] <= centre[2])) {
    const [from, to] = [0.42, 0.58].map((share) => moved(centre, moved(other, centre, -1), share));
    // Seen end on, a bond is behind this ball.
    if (Math.hypot(to[0] - x, to[1] - y) < radius) continue;
    pen.moveTo(from[0], from[1]);
    pen.lineTo(to[0], to[1]);
  }
  [pen.strokeStyle, pen.lineWidth] = [shaded(colour, -0.12), 0.42 * radius];
  pen.stroke();
}

/**
 * Paints cell by cell from the back.
 * @param {HTMLCanvasElement} canvas @param {Grid} grid @param {Body[]} bodies @param {Pose} pose
 * @param {{middle: Vector, radius: number}} extent what is to fill the canvas, however it is turned
 */
export function paintSolid(canvas, grid, bodies, pose, { middle, radius }) {
  const [pen, turned] = [canvas.getContext("2d"), turning(pose)];
  if (!pen) return;
  const scale = Math.min(canvas.width, canvas.height) / (2 * radius);
  const [width, unit] = [Math.min(1.3 * devicePixelRatio, scale / 9), scale * 0.3];
  pen.reset();
  Object.assign(pen, { lineJoin: "round", lineCap: "round", textAlign: "center", textBaseline: "middle" });
  const all = bodies.flatMap((body) => {
    const shift = moved(body.offset ?? ORIGIN, middle, -1);
    /** @type {Projection} */
    const project = (point) => moved([canvas.width / 2, canvas.height / 2, 0], turned(moved(point, shift)), scale);
    return body.mesh.lumps.map((lump) => ({ body, lump, project, centre: project(lump.centre) }));
  }).sort((a, b) => a.centre[2] - b.centre[2]);
  const nearest = new Map(all.map((entry) => [entry.body, entry]));
  for (const entry of all) {
    const { body, lump, project, centre } = entry;
    pen.globalAlpha = body.opacity ?? 1;
    if (grid.ball) paintBall(pen, centre, body.name === undefined ? [] : lump.bonds.map(project), 0.97 * grid.ball * scale, body.tint, width);
    let [named, frontal] = [centre, 0];
    for (const face of lump.faces) {
      const [right, down, facing] = turned(face.normal);
      if (facing <= 0) continue;
      const corners = face.corners.map(project);
      paintFace(pen, corners, face, shaded(body.tint, -Math.max(0, 0.13 + 0.17 * down + 0.1 * right)), width);
      if (facing > frontal) [named, frontal] = [middleOf(corners), facing];
    }
    if (!body.name || unit < 7 || (!grid.ball && nearest.get(body) !== entry)) continue;
    [pen.font, pen.fillStyle] = [`600 ${unit * Math.min(1.2, 2.5 / body.name.length)}px system-ui, sans-serif`, INK];
    pen.fillText(body.name, named[0], named[1]);
  }
}
