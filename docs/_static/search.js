// Find sections, with those that hold the whole phrase first.
// SECTIONS comes from tools/book/sections.py; Stemmer and stopwords come from Sphinx.
"use strict";
{
  const WORD = /[\p{L}\p{N}]+/gu;
  const EXCERPT_WORDS = 14; // on each side of a match: four lines in all, on a phone
  const stemmer = new Stemmer();
  const stem = (word) =>
    stemmer.stemWord(word.toLowerCase().normalize("NFD").replace(/\p{M}/gu, ""));
  const stems = (text) => (text.match(WORD) ?? []).map(stem);

  /** The places in `words` where `phrase` begins. Its last word may be unfinished. */
  function places(words, phrase) {
    const fits = (word, j) =>
      word === phrase[j] || (j === phrase.length - 1 && phrase[j].length > 3 && word?.startsWith(phrase[j]));
    return [...words.keys()].filter((i) => phrase.every((_, j) => fits(words[i + j], j)));
  }

  /** How well a section answers, as numbers of falling importance, or null if it lacks a term. */
  function match(section, phrase, terms) {
    const title = stems(section.title), text = stems(section.text);
    const inTitle = terms.filter((term) => places(title, [term]).length);
    const inText = terms.map((term) => places(text, [term]));
    if (terms.some((term, i) => !inTitle.includes(term) && !inText[i].length)) return null;
    const titled = places(title, phrase).length > 0, whole = places(text, phrase);
    const rank = [titled, titled && phrase.length / title.length, whole.length, inTitle.length, inText.flat().length];
    return { section, rank, at: whole[0] ?? inText.flat()[0] ?? 0 };
  }

  function excerpt(text, at, terms) {
    const all = [...text.matchAll(WORD)], first = Math.max(at - EXCERPT_WORDS, 0);
    const words = all.slice(first, at + EXCERPT_WORDS);
    const paragraph = document.createElement("p");
    paragraph.append(first ? "… " : "");
    words.forEach((word, i) => {
      const found = terms.some((term) => places([stem(word[0])], [term]).length);
      const element = paragraph.appendChild(document.createElement(found ? "mark" : "span"));
      element.textContent = word[0];
      paragraph.append(text.slice(word.index + word[0].length, all[first + i + 1]?.index));
    });
    paragraph.append(first + words.length < all.length ? "…" : "");
    return paragraph;
  }

  function search(query) {
    const phrase = stems(query);
    const telling = query.match(WORD).filter((word) => !stopwords.has(word.toLowerCase()));
    const terms = telling.length ? telling.map(stem) : phrase;
    const hits = SECTIONS.map((section) => match(section, phrase, terms)).filter(Boolean);
    hits.sort((a, b) => b.rank.map((value, i) => value - a.rank[i]).find(Boolean) ?? 0);
    for (const { section, at } of hits) {
      const item = document.createElement("li"), link = document.createElement("a");
      link.href = section.url;
      link.textContent = [...new Set([section.page, section.title])].join(" › ");
      item.append(link, excerpt(section.text, at, terms));
      document.querySelector("ul.search").append(item);
    }
    document.querySelector("#search-results [role=status]").textContent =
      `${hits.length || "No"} section${hits.length === 1 ? "" : "s"} found for “${query}”.`;
  }

  const query = new URLSearchParams(location.search).get("q") ?? "";
  for (const input of document.querySelectorAll("input[name=q]")) input.value = query;
  if (query.match(WORD)) search(query);
}
