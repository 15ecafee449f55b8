"use strict";
// Only `html` fields, which render.py made safe, go through innerHTML. Everything else is set as text.
const data = JSON.parse(document.getElementById("data").textContent);
const main = document.getElementById("main");
const searchBox = document.getElementById("search");
const pages = new Map(data.pages.map((page) => [page.path, { ...page, backlinks: [] }]));
for (const page of pages.values()) for (const path of page.links) pages.get(path).backlinks.push(page.path);
const contested = [...pages.values()].filter((page) => page.open.length);
const disputes = contested.reduce((sum, page) => sum + page.open.length, 0);

const RUSSIAN = {
  Pages: "Страницы", Sources: "Источники", Contradictions: "Противоречия", Lessons: "Уроки", Neighbours: "Связи",
  "Search (press /)": "Поиск (клавиша /)", "Linked from": "Ссылаются сюда", "Nothing here.": "Здесь пусто.",
  "Open contradictions": "Открытые противоречия", "Read the source": "Читать источник", "Quoted by": "Цитируется на странице",
  contested: "есть противоречие", "not merged yet": "ещё не сведён", Draft: "Черновик", Validated: "Подтверждён",
  Core: "Ядро", Revoked: "Отозван", Found: "Найдено", "Light or dark": "Светлая или тёмная тема", "As of": "На",
};
const say = (text) => (data.language === "ru" && RUSSIAN[text]) || text;

function make(tag, attributes = {}, ...children) {
  const svg = tag.startsWith("svg:");
  const node = svg ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4)) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value != null && value !== false) node.setAttribute(name, value);
  node.append(...children.flat(Infinity).filter((child) => child != null && child !== false && child !== ""));
  return node;
}
const rendered = (tag, html) => Object.assign(make(tag), { innerHTML: html });
const address = (kind, path) => `#/${kind}/${path.split("/").map(encodeURIComponent).join("/")}`;
const linkTo = (page) => make("a", { href: address("page", page.path) }, page.title);
const muted = (...text) => make("div", { class: "muted" }, text);
const nothing = () => muted(say("Nothing here."));
const shorten = (text, length) => (text.length > length ? `${text.slice(0, length - 1).trimEnd()}…` : text);
const withCode = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", {}, part) : part));
const badges = (page) => [
  page.open.length > 0 && make("span", { class: "badge warn" }, say("contested")),
  page.filed && make("span", { class: "badge" }, say("not merged yet")),
];
const entry = (page, about = page.about) => make("li", {}, linkTo(page), " ", badges(page), about && muted(about));

function home() {
  const folders = new Map();
  for (const page of pages.values()) folders.set(page.folder, [...(folders.get(page.folder) || []), page]);
  const tile = (href, number, label) => make("a", { class: "card", href }, make("b", {}, String(number)), say(label));
  const overview = pages.get(data.home);
  const cards = [...pages.values()].filter((page) => page.type === "source").length;
  const opening = overview && rendered("div", overview.html).querySelector("p");
  return [
    make("h1", {}, data.name),
    opening && make("article", {}, opening),
    muted(`${say("As of")} ${data.date}`),
    make("div", { class: "tiles" },
      tile("#/", pages.size - cards, "Pages"), tile("#/sources", cards, "Sources"),
      tile("#/contradictions", disputes, "Open contradictions"), tile("#/lessons", data.lessons.length, "Lessons")),
    [...folders].sort().map(([folder, held]) =>
      make("details", { class: "folder", open: pages.size < 80 || held.length < 10 },
        make("summary", {}, `${folder || "wiki"} (${held.length})`),
        make("ul", { class: "list columns" }, held.map((page) => entry(page, shorten(page.about, 120)))))),
  ];
}

function sources() {
  const cards = [...pages.values()].filter((page) => page.type === "source");
  return [make("h1", {}, say("Sources")), cards.length ? make("ul", { class: "list" }, cards.map((card) => entry(card))) : nothing()];
}

function showPage(path) {
  const page = pages.get(path);
  if (!page) return [nothing()];
  const article = rendered("article", page.html);
  if (article.firstElementChild?.tagName !== "H1") article.prepend(make("h1", {}, page.title));
  const raw = page.raw in data.raw && make("a", { href: address("raw", page.raw) }, ` · ${say("Read the source")}`);
  const backlinks = page.backlinks.map((other) => make("li", {}, linkTo(pages.get(other))));
  return [
    make("div", { class: "split" },
      make("div", {}, muted(page.type && make("span", { class: "badge" }, page.type), badges(page), page.path, raw), article),
      make("aside", {},
        make("section", {}, make("h2", {}, say("Neighbours")), graph(page)),
        make("section", {}, make("h2", {}, `${say("Linked from")} (${backlinks.length})`), make("ul", { class: "list" }, backlinks)))),
  ];
}

// Sources and pages that link here stand above the page, pages that it links to below. One to a row, so no label overlaps.
function graph(page) {
  const near = [...new Set([...page.links, ...page.backlinks])].map((path) => pages.get(path));
  if (!near.length) return nothing();
  const cards = near.filter((other) => other.type === "source").slice(0, 4);
  const rest = near.filter((other) => other.type !== "source");
  const below = rest.filter((other) => page.links.includes(other.path)).slice(0, 7);
  const above = [...cards, ...rest.filter((other) => !page.links.includes(other.path)).slice(0, 7 - cards.length)];
  const hidden = near.length - above.length - below.length;
  const y = (row) => 20 + row * 24;
  const centre = y(above.length);
  const node = (other, row) => [
    make("svg:path", { d: `M24 ${centre}C24 ${y(row)} 50 ${y(row)} 80 ${y(row)}` }),
    make("svg:a", { href: address("page", other.path), class: other.type === "source" && "source" },
      make("svg:title", {}, other.title),
      other.type === "source" ? make("svg:rect", { x: 75, y: y(row) - 5, width: 10, height: 10 }) : make("svg:circle", { cx: 80, cy: y(row), r: 5 }),
      make("svg:text", { x: 92, y: y(row) + 4 }, shorten(other.title, 40))),
  ];
  const rows = above.length + below.length + (hidden ? 1 : 0);
  return make("svg:svg", { viewBox: `0 0 380 ${y(rows) + 20}`, role: "group", "aria-label": say("Neighbours") },
    above.map(node), below.map((other, row) => node(other, above.length + 1 + row)),
    make("svg:circle", { class: "centre", cx: 24, cy: centre, r: 8 }),
    make("svg:text", { class: "centre", x: 40, y: centre + 4, "font-weight": 600 }, shorten(page.title, 42)),
    hidden > 0 && make("svg:text", { class: "centre", x: 92, y: y(rows) + 4 }, `+ ${hidden}`));
}

// As lint compares them: spacing, quote marks, emphasis and link addresses aside.
function locate(text, quote) {
  const fold = (piece) => piece.normalize("NFKC").replace(/[\s"'“”„‘’«»「」*_`~\\>[\]\u00ad\u200b\u0300-\u036f]/g, "").replace(/[–—‑‐]/g, "-").replace(/ё/g, "е");
  for (const shown of [text, text.replace(/\]\([^()\s]*\)/g, (link) => " ".repeat(link.length))]) {
    const places = [];
    let flat = "";
    for (const { 0: letter, index } of shown.matchAll(/\P{M}\p{M}*/gu)) {
      const folded = fold(letter);
      flat += folded;
      for (let n = 0; n < folded.length; n++) places.push([index, index + letter.length]);
    }
    const at = fold(quote) ? flat.indexOf(fold(quote)) : -1;
    if (at >= 0) return [places[at][0], places[at + fold(quote).length - 1][1]];
  }
  return null;
}

function showRaw(path, quote, from) {
  const text = data.raw[path];
  if (text === undefined) return [make("h1", {}, path || ""), muted("This source is not on the machine that wrote this page.")];
  const span = quote && locate(text, quote);
  const card = [...pages.values()].find((page) => page.raw === path);
  return [
    muted(path),
    make("h1", {}, card ? linkTo(card) : path),
    from && make("p", {}, `${say("Quoted by")} `, linkTo(from), !span && make("span", { class: "warn" }, ": the quote is not in this source.")),
    make("pre", { class: "raw" }, span ? [text.slice(0, span[0]), make("mark", { tabindex: -1 }, text.slice(...span)), text.slice(span[1])] : text),
  ];
}

function showQuote(rest) {
  const [number, ...path] = rest.split("/");
  const page = pages.get(path.join("/"));
  const citation = page?.citations[number];
  return citation ? showRaw(pages.get(citation.card)?.raw, citation.quote, page) : [nothing()];
}

function contradictions() {
  const dispute = (page, open) => {
    const cited = [...new Set(page.citations.map((citation) => citation.card))].filter((card) => pages.has(card));
    const named = [...new Set(open.links)].filter((path) => pages.has(path));
    const sides = named.length > 1 ? named : [...new Set([...named, ...cited])];
    const quotes = (side) => page.citations.map((citation, number) => citation.card === side &&
      make("blockquote", {}, make("a", { class: "cite", href: address(`quote/${number}`, page.path) }, citation.quote)));
    return make("section", { class: "dispute" }, make("h2", {}, linkTo(page)), rendered("article", open.html),
      make("div", { class: "sides" }, sides.map((side) =>
        make("div", { class: "card" }, linkTo(pages.get(side)), muted(side.split("/").pop()), quotes(side)))));
  };
  return [make("h1", {}, say("Open contradictions")), disputes ? contested.map((page) => page.open.map((open) => dispute(page, open))) : nothing()];
}

function lessons() {
  const card = (lesson) => make("div", { class: `card ${lesson.stage}` },
    make("b", {}, lesson.stage !== "revoked" && pages.has(lesson.path) ? make("a", { href: address("page", lesson.path) }, lesson.name) : lesson.name),
    make("p", {}, withCode(shorten(lesson.text, 400))),
    (lesson.checks || []).map((pattern) => muted("Forbids ", make("code", {}, pattern))),
    lesson.reason && make("p", { class: "warn" }, lesson.reason),
    make("ul", { class: "muted" }, lesson.evidence.map((line) => make("li", {}, withCode(line)))),
    muted(Object.entries(lesson.use).map(([event, count]) => `${event} ${count}×`).join(" · ") || "not used on this machine"));
  return [
    make("h1", {}, say("Lessons")),
    make("div", { class: "board" }, ["Draft", "Validated", "Core", "Revoked"].map((stage) => {
      const held = data.lessons.filter((lesson) => lesson.stage === stage.toLowerCase());
      return make("section", {}, make("h2", {}, `${say(stage)} (${held.length})`), held.map(card));
    })),
  ];
}

function search(query) {
  const lower = (text) => text.toLowerCase().replace(/ё/g, "е");
  // Cutting a long word's ending stands in for a stemmer.
  const terms = lower(query).split(/[\s,?!]+/).filter(Boolean).map((word) => (/^\p{L}{6,}$/u.test(word) ? word.slice(0, -2) : word));
  const found = [];
  for (const page of pages.values()) {
    page.text ??= (page.filed && data.raw[page.raw]) || rendered("template", page.html).content.textContent.replace(page.title, "").replace(/\s+/g, " ");
    page.lower ??= lower(page.text);
    const names = lower([page.title, ...page.aliases].join(" "));
    const held = terms.filter((term) => names.includes(term) || page.lower.includes(term));
    const score = held.reduce((sum, term) => sum + 20 + (names.includes(term) ? 5 + 50 / names.length : 0) + Math.log(page.lower.split(term).length), 0);
    if (held.length * 2 > terms.length) found.push({ page, score, at: Math.max(page.lower.lastIndexOf(" ", page.lower.indexOf(held[0]) - 60), 0) });
  }
  found.sort((one, other) => other.score - one.score);
  const hits = found.slice(0, 50).map(({ page, at }) => entry(page, `${at ? "…" : ""}${page.text.slice(at, at + 200)}…`));
  return [make("h1", {}, `${say("Found")}: ${found.length}`), make("ul", { class: "list", id: "hits" }, hits)];
}

const VIEWS = { page: showPage, raw: showRaw, quote: showQuote, sources, contradictions, lessons, search };
const TABS = [["", "Pages"], ["sources", "Sources"], ["contradictions", "Contradictions"], ["lessons", "Lessons"]];

function route(typing) {
  const [, kind = "", ...rest] = location.hash.split("/");
  const argument = decodeURIComponent(rest.join("/"));
  main.replaceChildren(make("div", {}, (Object.hasOwn(VIEWS, kind) ? VIEWS[kind] : home)(argument)));
  document.getElementById("tabs").replaceChildren(...TABS.map(([name, label]) =>
    make("a", { href: `#/${name}`, "aria-current": name === kind && "page" }, say(label), name === "contradictions" && disputes > 0 && ` (${disputes})`)));
  document.title = main.querySelector("h1")?.textContent || data.name;
  if (typing === true) return;
  searchBox.value = kind === "search" ? argument : "";
  const mark = main.querySelector("mark");
  (mark || main).focus({ preventScroll: true });
  mark ? mark.scrollIntoView({ block: "center" }) : scrollTo(0, 0);
}

searchBox.placeholder = searchBox.ariaLabel = say("Search (press /)");
searchBox.addEventListener("input", () => {
  const query = searchBox.value.trim();
  history[location.hash.startsWith("#/search") ? "replaceState" : "pushState"](null, "", query ? `#/search/${encodeURIComponent(query)}` : "#/");
  route(true);
});
addEventListener("keydown", (event) => {
  const hits = [...document.querySelectorAll("#hits a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "/" && event.target !== searchBox) searchBox.focus();
  else if (event.key === "Enter" && event.target === searchBox) hits[0]?.click();
  else if (step && hits.length) (hits[hits.indexOf(event.target) + step] || searchBox).focus();
  else return;
  event.preventDefault();
});
const theme = document.getElementById("theme");
theme.title = theme.ariaLabel = say("Light or dark");
theme.addEventListener("click", () => {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
});
addEventListener("hashchange", route);
route();
