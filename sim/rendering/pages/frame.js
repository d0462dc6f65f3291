// In a notebook the page sits in a frame, which should be exactly as tall as the page.
if (window.frameElement) {
  document.body.classList.add("framed");
  new ResizeObserver(() => {
    window.frameElement.style.height = `${Math.ceil(document.body.getBoundingClientRect().height)}px`;
  }).observe(document.body);
}
