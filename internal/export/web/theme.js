"use strict";

const byId = (id) => document.getElementById(id);
const isLight = () => document.documentElement.classList.contains("light");

// The theme follows the system's until the button is pressed.
function followTheme(changed) {
  const system = matchMedia("(prefers-color-scheme: light)");
  const apply = (light) => document.documentElement.classList.toggle("light", light);
  const change = (light) => {
    apply(light);
    changed();
  };
  apply(system.matches);
  system.addEventListener("change", () => change(system.matches));
  byId("theme").addEventListener("click", () => change(!isLight()));
}
