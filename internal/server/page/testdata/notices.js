// Keeps each passing notice, which may be gone before a test on a busy machine looks.
{
  window.notices = [];
  let showing = [];
  new MutationObserver(() => {
    const now = [...document.querySelectorAll(".toast, .table-bar")].map((element) => element.textContent);
    window.notices.push(...now.filter((notice) => !showing.includes(notice)));
    showing = now;
  }).observe(document, { subtree: true, childList: true, characterData: true });
}
