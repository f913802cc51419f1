"""The page at /docs. It opens on what a first client needs, and searches the rest."""

FIRST_STEPS = {
    "name": "First steps",
    "description": "From an empty club to its standings. Each is also under its subject below.",
}
FIRST_OPERATIONS = (
    *("get_me", "add_member", "list_members", "create_season", "get_season", "draw_round"),
    *("record_deal", "get_boompje", "correct_season", "close_day", "get_standings", "list_season_events"),
)

# Swagger UI's own filter looks at tags only, and leaves what it finds folded.
DOCS_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Boompje API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<div id="docs"></div>
<script src="/docs/swagger-ui-bundle.js"></script>
<script>
const first = FIRST_OPERATIONS;
const step = one => first.indexOf(one.getIn(["operation", "operationId"]));
const textOf = one => [
  one.get("method"), one.get("path"),
  ...["operationId", "tags", "summary", "description"].map(key => one.getIn(["operation", key])),
].join(" ").toLowerCase();

const search = ({React}) => ({
  fn: {
    opsFilter: (tags, phrase) => tags
      .delete(FIRST_STEPS)
      .map(tag => tag.update("operations", all => all.filter(
        one => phrase.toLowerCase().split(" ").every(word => textOf(one).includes(word)))))
      .filter(tag => tag.get("operations").size),
  },
  components: {
    FilterContainer: ({layoutActions}) => React.createElement("div", {className: "wrapper"},
      React.createElement("input", {
        type: "search", "aria-label": "Search", placeholder: "Search, as in: record payment", style: {width: "100%"},
        onChange: event => layoutActions.updateFilter(event.target.value.trim()),
      })),
  },
  statePlugins: {layout: {wrapSelectors: {
    isShown: (shown, system) => (state, thing, usually) => shown(thing, usually || (
      thing[0] === "operations-tag" && (thing[1] === FIRST_STEPS || Boolean(system.layoutSelectors.currentFilter())))),
  }}},
});

SwaggerUIBundle({
  url: "/openapi.json", dom_id: "#docs", validatorUrl: null, docExpansion: "none", defaultModelsExpandDepth: 0,
  operationsSorter: (one, other) => (step(one) + 1 || Infinity) - (step(other) + 1 || Infinity) || 0,
  plugins: [search],
});
</script>
</html>
""".replace("FIRST_OPERATIONS", repr(list(FIRST_OPERATIONS))).replace("FIRST_STEPS", repr(FIRST_STEPS["name"]))
