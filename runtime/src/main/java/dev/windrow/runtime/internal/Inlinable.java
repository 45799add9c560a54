package dev.windrow.runtime.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a vector method that may be inlined, since its callers are {@link OutOfLine} or {@link InlinedLate}. See {@link JitHints}. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Inlinable {}
