// Adds a person's row without asking the server, whose answer would replace whatever was typed meanwhile.

const people = document.getElementById("people");
const blank = document.getElementById("blank-person");
const count = (selector) => people.querySelectorAll(selector).length;

people.querySelector("[name=add]")?.addEventListener("click", (event) => {
  event.preventDefault();
  const row = blank.innerHTML.replaceAll("__prefix__", count(".added")).replace("__number__", count(".person") + 1);
  blank.insertAdjacentHTML("beforebegin", row);
  blank.previousElementSibling.querySelector(".name input").focus();
  event.currentTarget.hidden = count(".person") >= Number(blank.dataset.most);
});
