package io.gsonfire;

/** Imported by the client, and not used. */
public interface TypeSelector<T> {}
