// Swagger UI over the schema.
const node = document.getElementById("api");

SwaggerUIBundle({
  domNode: node,
  url: node.dataset.schema,
  // Its default would send the schema's address to an outside service.
  validatorUrl: null,
  defaultModelsExpandDepth: -1,
  requestInterceptor(request) {
    // People paste the token alone.
    const token = request.headers.Authorization;
    if (token && !token.startsWith("Token ")) request.headers.Authorization = `Token ${token}`;
    return request;
  },
});
