// Pans and zooms the scene in a canvas, by drag, wheel and pinch.
class Viewport {
  static MARGIN = 24;
  static DRAG_FROM = 4;

  x = 0;
  y = 0;
  scale = 1;
  pointers = new Map();

  constructor(canvas) {
    this.canvas = canvas;
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    canvas.addEventListener("pointerdown", (event) => this.press(event));
    window.addEventListener("pointermove", (event) => this.move(event));
    window.addEventListener("pointerup", (event) => this.release(event));
    window.addEventListener("pointercancel", (event) => this.release(event));
    window.addEventListener("resize", () => this.fitted && this.fit());
    // The click that ends a drag selects nothing.
    canvas.addEventListener("click", (event) => this.dragged && event.stopImmediatePropagation(), true);
  }

  show(scene, size) {
    Object.assign(this, { scene, size });
    this.canvas.replaceChildren(scene);
    this.set(this.x, this.y, this.scale);
  }

  set(x, y, scale) {
    Object.assign(this, { x, y, scale, fitted: false });
    this.scene.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
  }

  get frame() {
    return this.canvas.getBoundingClientRect();
  }

  scaleFor({ width, height }) {
    const room = 2 * Viewport.MARGIN;
    return Math.max(0.001, Math.min((this.frame.width - room) / width, (this.frame.height - room) / height, 1.25));
  }

  fit() {
    this.centre(this.size.width / 2, this.size.height / 2, this.scaleFor(this.size));
    this.fitted = true;
  }

  centre(x, y, scale) {
    this.set(this.frame.width / 2 - x * scale, this.frame.height / 2 - y * scale, scale);
  }

  shows(card) {
    const [box, frame] = [card.element.getBoundingClientRect(), this.frame];
    return box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
  }

  // Brings a card into view at a size that can be read, and leaves the view alone if it already is.
  reveal(card) {
    const readable = 0.7;
    if (!this.shows(card) || this.scale < readable) this.centre(card.x + CARD_WIDTH / 2, card.y, Math.max(this.scale, readable));
  }

  // Moves, and if need be zooms out, until all the cards are in view.
  include(cards) {
    if (cards.every((card) => this.shows(card))) return;
    const [left, right] = [smallest(cards, (card) => card.x), largest(cards, (card) => card.x + CARD_WIDTH)];
    const [top, bottom] = [smallest(cards, (card) => card.y - CARD_HEIGHT), largest(cards, (card) => card.y + CARD_HEIGHT)];
    this.centre((left + right) / 2, (top + bottom) / 2, Math.min(this.scale, this.scaleFor({ width: right - left, height: bottom - top })));
  }

  // Slides a card out from under the panel that has just opened for it.
  uncover(card) {
    const hidden = card.element.getBoundingClientRect().right - this.frame.right;
    if (hidden > 0) this.set(this.x - hidden - Viewport.MARGIN, this.y, this.scale);
  }

  zoom(factor, x = this.frame.width / 2, y = this.frame.height / 2) {
    const scale = Math.min(Math.max(this.scale * factor, this.scaleFor(this.size) / 2), 3);
    this.set(x - (x - this.x) * scale / this.scale, y - (y - this.y) * scale / this.scale, scale);
  }

  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20);
    // A pinch on a touchpad arrives as a wheel with the control key, in small steps.
    const speed = event.ctrlKey ? 0.01 : 0.002;
    this.zoom(Math.exp(-pixels * speed), event.clientX - this.frame.left, event.clientY - this.frame.top);
  }

  press(event) {
    if (event.button !== 0) return;
    this.pointers.set(event.pointerId, event);
    this.dragged = false;
  }

  move(event) {
    const last = this.pointers.get(event.pointerId);
    const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!last || (!this.dragged && distance(event, last) < Viewport.DRAG_FROM)) return;
    this.dragged = true;
    this.canvas.classList.add("dragging");
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find((pointer) => pointer !== event);
    if (other) this.zoom(distance(event, other) / (distance(last, other) || 1), other.clientX - this.frame.left, other.clientY - this.frame.top);
    else this.set(this.x + event.clientX - last.clientX, this.y + event.clientY - last.clientY, this.scale);
  }

  release(event) {
    this.pointers.delete(event.pointerId);
    this.canvas.classList.remove("dragging");
  }
}

