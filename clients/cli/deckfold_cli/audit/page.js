// The board of the report. Text only ever becomes text nodes.
(async () => {
  const [slider, viewer, board, story, where, back, forward, packed] =
    ["step", "viewer", "board", "story", "where", "back", "forward", "film"]
      .map((id) => document.getElementById(id));
  if (!slider) return;

  const bytes = Uint8Array.from(atob(packed.textContent), (char) => char.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { lines, frames } = await new Response(stream).json();

  function piece([style, text]) {
    return Object.assign(document.createElement("span"), { className: `s${style}`, textContent: text });
  }

  function show(wanted) {
    slider.value = wanted;
    const step = slider.valueAsNumber;
    const frame = frames[step][viewer.selectedIndex];
    board.replaceChildren(...frame.flatMap((line) => [...lines[line].map(piece), "\n"]));
    where.textContent = `Step ${step} of ${slider.max}`;
    story.querySelector(".now")?.classList.remove("now");
    const told = story.children[step];
    told.classList.add("now");
    const above = told.offsetTop < story.scrollTop;
    const below = told.offsetTop + told.offsetHeight > story.scrollTop + story.clientHeight;
    if (above || below) story.scrollTop = told.offsetTop - story.clientHeight / 3;
  }

  function follow(hash) {
    const step = /^#step-(\d+)$/.exec(hash)?.[1];
    show(step ?? slider.value);
    if (step) slider.closest("section").scrollIntoView();
  }

  const move = (by) => show(slider.valueAsNumber + by);
  slider.oninput = viewer.onchange = () => move(0);
  back.onclick = () => move(-1);
  forward.onclick = () => move(1);
  addEventListener("click", ({ target }) => {
    const told = target.closest("#story li");
    if (told) show(told.value);
    if (target.hash) follow(target.hash);
  });
  addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    move(by);
  });
  follow(location.hash);
})();
