package com.fasterxml.jackson.datatype.jsr310;

/** Stands in for Jackson's module for dates. */
public class JavaTimeModule extends com.fasterxml.jackson.databind.module.SimpleModule {}
