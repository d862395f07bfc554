// On a file URL a browser ignores `download`, and shows a notebook as text. It still runs scripts,
// so there the notebook comes from the script beside it.
"use strict";
for (const link of document.querySelectorAll(".download a[download]")) {
  link.addEventListener("click", (event) => {
    if (link.protocol !== "file:") return;
    event.preventDefault();
    const script = document.createElement("script");
    script.src = `${link.href}.js`;
    script.onerror = () => location.assign(link.href);
    script.onload = () => {
      link.download = link.pathname.split("/").pop();
      link.href = URL.createObjectURL(new Blob([script.notebook], { type: "application/x-ipynb+json" }));
      link.click();
    };
    document.head.append(script);
  });
}
