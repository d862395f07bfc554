// Show the frame that a figure's sliders ask for. tools/book/figures.py writes the markup.
"use strict";
{
  const AHEAD = [1, -1, 2, -2]; // the steps of each slider that are fetched before they are asked for
  const FAILED = "This picture could not be loaded. Move a slider to try again.";

  class Slider {
    constructor(figure) {
      this.figure = figure;
      this.image = figure.querySelector("img");
      this.caption = figure.querySelector(".reading span");
      this.inputs = [...figure.querySelectorAll("input")];
      this.frames = null; // [file, caption] for each position, the last slider changing fastest
      this.neighbours = []; // held, so that the browser keeps them at hand
      this.busy = false;
      for (const input of this.inputs) this.connect(input);
    }

    connect(input) {
      const labels = JSON.parse(input.dataset.labels), row = input.parentNode;
      input.addEventListener("input", () => {
        row.querySelector("output").textContent = labels[input.value];
        input.setAttribute("aria-valuetext", labels[input.value]);
        this.update();
      });
      for (const button of row.querySelectorAll("button")) {
        button.addEventListener("click", () => {
          input.valueAsNumber += Number(button.dataset.step);
          input.dispatchEvent(new Event("input"));
        });
      }
    }

    get position() {
      return this.inputs.map((input) => input.valueAsNumber);
    }

    frameAt(position) {
      const place = position.reduce((sum, step, i) => sum * (Number(this.inputs[i].max) + 1) + step, 0);
      const [file, caption] = this.frames[place];
      return { url: new URL(file, new URL(this.figure.dataset.frames, location)).href, caption };
    }

    loadList() {
      const script = document.createElement("script");
      script.src = this.figure.dataset.frames;
      return new Promise((resolve, reject) => {
        script.onload = () => resolve(script.frames);
        script.onerror = reject;
        document.head.append(script);
      });
    }

    async show({ url, caption }) {
      if (this.image.src !== url || !this.image.naturalWidth) {
        await new Promise((resolve, reject) => {
          Object.assign(this.image, { onload: resolve, onerror: reject, loading: "eager", src: url });
        });
      }
      this.caption.textContent = caption;
    }

    /** Fetch one frame at a time, and then the newest: a fast drag builds up no queue. */
    async update() {
      if (this.busy) return;
      this.busy = true;
      this.figure.classList.add("waiting");
      try {
        this.frames ??= await this.loadList();
        for (let shown; String(shown) !== String(this.position); ) {
          shown = this.position;
          await this.show(this.frameAt(shown));
        }
        this.figure.classList.remove("waiting", "failed");
        this.fetchNeighbours();
      } catch {
        this.figure.classList.add("failed");
        this.caption.textContent = FAILED;
      }
      this.busy = false;
    }

    fetchNeighbours() {
      const around = AHEAD.flatMap((move) =>
        this.position.map((_, i, here) => here.map((step, j) => (i === j ? step + move : step))),
      );
      this.neighbours = around
        .filter((position) => position.every((step, i) => step >= 0 && step <= this.inputs[i].max))
        .map((position) => Object.assign(new Image(), { src: this.frameAt(position).url }));
      // Unpack them too. A failure matters only once the frame is asked for, and is said then.
      for (const image of this.neighbours) image.decode().catch(() => {});
    }
  }

  for (const figure of document.querySelectorAll("figure.slider")) {
    const slider = new Slider(figure);
    const near = (entries) => entries.some((entry) => entry.isIntersecting) && slider.update();
    new IntersectionObserver(near, { rootMargin: "300px" }).observe(figure);
  }
}
