
followTheme(() => {});

byId("entrant").addEventListener("change", ({ target: { value } }) => {
  for (const row of byId("matches").tBodies[0].rows) {
    row.hidden = value !== "" && ![...row.querySelectorAll("bdi")].some((name) => name.textContent === value);
  }
});
