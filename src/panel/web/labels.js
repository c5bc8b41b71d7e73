// Finds room for the map's labels, so that none covers another. All figures are pixels on the map.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{x: number, y: number}} Point */

const labelHeight = 18;
const sides = ["right", "left", "above", "below"];
const clearance = 2;
const mostWidthsKept = 2000;
const canvas = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
/** @type {Map<string, number>} */
const widths = new Map();

/**
 * Measured apart from the page, which would have to be laid out again for each label.
 * @param {string} text
 * @param {string} weightAndSize As in CSS.
 * @returns {number}
 */
export function textWidth(text, weightAndSize) {
  const key = `${weightAndSize} ${text}`;
  let width = widths.get(key);
  if (width === undefined) {
    if (widths.size >= mostWidthsKept) widths.clear();
    canvas.font = `${weightAndSize} ${getComputedStyle(document.documentElement).fontFamily}`;
    widths.set(key, (width = Math.ceil(canvas.measureText(text).width) + 1));
  }
  return width;
}

/**
 * @param {Point[]} points
 * @param {number} radius
 * @returns {Box}
 */
export function boxAround(points, radius) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return {
    left: Math.min(...xs) - radius,
    top: Math.min(...ys) - radius,
    right: Math.max(...xs) + radius,
    bottom: Math.max(...ys) + radius,
  };
}

/**
 * @param {Box} a
 * @param {Box} b
 * @returns {boolean}
 */
function overlap(a, b) {
  const beside = a.right + clearance <= b.left || b.right + clearance <= a.left;
  return !(beside || a.bottom + clearance <= b.top || b.bottom + clearance <= a.top);
}

/**
 * From the thing that is labelled to the label's top left corner.
 * @param {string} side
 * @param {number} width
 * @param {number} gap
 * @returns {Point}
 */
function offsetOf(side, width, gap) {
  if (side === "right") return { x: gap, y: -labelHeight / 2 };
  if (side === "left") return { x: -gap - width, y: -labelHeight / 2 };
  return { x: -width / 2, y: side === "above" ? -gap - labelHeight : gap };
}

/** The map's free room, which goes to whoever asks first. */
export class Room {
  #size;
  /** @type {Box[]} */
  #taken = [];
  /** @type {Box[]} */
  #arrows = [];

  /** @param {Point} size */
  constructor(size) {
    this.#size = size;
  }

  /** @param {Box} box */
  block(box) {
    this.#taken.push(box);
  }

  /** @param {Box} box Of a player's arrow, which may stand on a landmark but not on a label. */
  addArrow(box) {
    this.#arrows.push(box);
  }

  /**
   * @param {Box} box
   * @returns {boolean} Whether it is on the map, and covers nothing but arrows.
   */
  isFree(box) {
    const inside = box.left >= 0 && box.top >= 0 && box.right <= this.#size.x && box.bottom <= this.#size.y;
    return inside && !this.#taken.some((other) => overlap(box, other));
  }

  /**
   * Puts a label on a free side of its owner, or hides it. It stays on its side while it can, so that it does not hop.
   * @param {HTMLElement} label Positioned from its owner's centre.
   * @param {Box} path Where that centre will be until the next layout.
   * @param {number} width
   * @param {number} gap
   * @returns {boolean} Whether there was room.
   */
  place(label, path, width, gap) {
    for (const side of new Set([label.dataset.side ?? sides[0], ...sides])) {
      const { x, y } = offsetOf(side, width, gap);
      const box = {
        left: path.left + x,
        top: path.top + y,
        right: path.right + x + width,
        bottom: path.bottom + y + labelHeight,
      };
      if (!this.isFree(box) || this.#arrows.some((arrow) => overlap(box, arrow))) continue;
      this.block(box);
      if (label.dataset.side !== side) label.dataset.side = side;
      label.style.width = `${width}px`;
      label.style.translate = `${Math.round(x)}px ${y}px`;
      label.hidden = false;
      return true;
    }
    if (!label.hidden) label.hidden = true;
    return false;
  }
}
