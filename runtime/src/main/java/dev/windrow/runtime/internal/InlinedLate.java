package dev.windrow.runtime.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an accessor that users' kernels call many times over. {@link JitHints} says what happens to it, and why. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface InlinedLate {}
