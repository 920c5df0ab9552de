// Swagger UI over the schema.
const node = document.getElementById("api");

// The page has its own title and main landmark, so the standard layout's are left out.
const layout = ({ React }) => ({
  components: {
    Plain({ getComponent, specSelectors }) {
      if (specSelectors.loadingStatus() !== "success") return null;
      const parts = ["SvgAssets", "AuthorizeBtnContainer", "operations"];
      const children = parts.map((name) => React.createElement(getComponent(name, true)));
      return React.createElement("div", { className: "swagger-ui" }, ...children);
    },
  },
});

SwaggerUIBundle({
  domNode: node,
  url: node.dataset.schema,
  plugins: [layout],
  layout: "Plain",
  syntaxHighlight: false,
  requestInterceptor(request) {
    // People paste the token alone.
    const token = request.headers.Authorization;
    if (token && !token.startsWith("Token ")) request.headers.Authorization = `Token ${token}`;
    return request;
  },
});

// What its markup lacks for keyboards and screen readers.
new MutationObserver(() => {
  for (const button of node.querySelectorAll(".close-modal")) button.ariaLabel = "Close";
  for (const code of node.querySelectorAll("pre")) code.tabIndex = 0;
  for (const table of node.querySelectorAll("table[role=region]")) table.removeAttribute("role");
}).observe(node, { childList: true, subtree: true });
