package io.gsonfire;

/** Stands in for gson-fire, which Debian lacks. The client needs it only for a discriminator. */
public class GsonFireBuilder {
  public com.google.gson.GsonBuilder createGsonBuilder() {
    return new com.google.gson.GsonBuilder();
  }
}
