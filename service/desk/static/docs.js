SwaggerUIBundle({
  url: "openapi.yaml",
  dom_id: "#reference",
  tryItOutEnabled: true,
  validatorUrl: null, // The default sends the document to a public validator.
});
