// Adds to each pair of pictures a third: the first one faded, and in red what differs from the other.
addEventListener("load", () => {
  function pixelsOf(image, width, height) {
    const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
    pen.drawImage(image, 0, 0);
    return new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer);
  }

  // Returns the box around the differences. They are thickened, so that a thin one survives shrinking.
  function markDifferences(canvas, images) {
    const { width, height } = canvas;
    const [first, second] = images.map((image) => pixelsOf(image, width, height));
    const box = { left: width, top: height, right: -1, bottom: -1 };
    const margin = Math.ceil(width / 400);
    const pen = canvas.getContext("2d");
    pen.globalAlpha = 0.25;
    pen.drawImage(images[0], 0, 0);
    pen.globalAlpha = 1;
    pen.fillStyle = "#d00000";
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const start = x;
        while (x < width && first[y * width + x] !== second[y * width + x]) x++;
        if (x > start) {
          pen.fillRect(start - margin, y - margin, x - start + 2 * margin, 1 + 2 * margin);
          Object.assign(box, { left: Math.min(box.left, start), top: Math.min(box.top, y),
            right: Math.max(box.right, x - 1), bottom: y });
        }
      }
    }
    return box;
  }

  for (const pair of document.querySelectorAll(".pictures:not(:has(canvas))")) {
    const images = [...pair.querySelectorAll("img")].filter((image) => image.naturalWidth > 0);
    if (images.length !== 2) continue;
    const figure = pair.appendChild(document.createElement("figure"));
    const canvas = figure.appendChild(document.createElement("canvas"));
    canvas.width = Math.max(...images.map((image) => image.naturalWidth));
    canvas.height = Math.max(...images.map((image) => image.naturalHeight));
    images.forEach((image) => (image.style.width = `${(100 * image.naturalWidth) / canvas.width}%`));
    const { left, top, right, bottom } = markDifferences(canvas, images);
    figure.appendChild(document.createElement("figcaption")).textContent =
      right < 0 ? "No pixel differs"
                : `In red, where they differ: x from ${left} to ${right}, y from ${top} to ${bottom}`;
  }
});
