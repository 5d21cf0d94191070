package org.openapitools.client;

/** Stands in for the generated client's extension of that module. */
public class RFC3339JavaTimeModule extends com.fasterxml.jackson.databind.module.SimpleModule {}
