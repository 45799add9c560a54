package dev.windrow.runtime.trace;

import dev.windrow.runtime.trace.TracedJob.Span;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Writes a trace in the Trace Event JSON format. */
final class PerfettoWriter {
    private final Writer out;
    private String separator = "";
    private long flows;

    PerfettoWriter(Writer out) {
        this.out = out;
    }

    void write(List<TracedJob> jobs, int seats) throws IOException {
        out.write("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n");
        for (int seat = 0; seat < seats; seat++) {
            String track = seat == 0 ? "owner" : seat == seats - 1 ? "io" : "worker " + seat;
            event("M", "thread_name", seat, 0, "\"args\":{\"name\":" + quote(track) + "}");
        }
        for (TracedJob job : jobs) {
            for (Span span : job.spans()) {
                event("X", job.name(), span.seat(), span.start(), "\"dur\":" + micros(span.end() - span.start()));
            }
            Span first = job.firstSpan();
            if (first != null) {
                for (Span cause : causesOf(job)) {
                    arrow(cause, first);
                }
            }
        }
        out.write("\n]}\n");
    }

    /** Returns the last span of each predecessor, looking through those that ran no code, such as combined handles. */
    private static Set<Span> causesOf(TracedJob job) {
        var causes = new LinkedHashSet<Span>();
        var seen = new LinkedHashSet<TracedJob>();
        for (var edges = new ArrayDeque<>(job.edges); !edges.isEmpty(); ) {
            TracedJob from = edges.remove().from();
            Span last = from.lastSpan();
            if (last != null) {
                causes.add(last);
            } else if (seen.add(from)) {
                edges.addAll(from.edges);
            }
        }
        return causes;
    }

    /** Each end binds to the slice around its time stamp, so both sit inside their spans. */
    private void arrow(Span from, Span to) throws IOException {
        String flow = "\"cat\":\"dependency\",\"id\":" + ++flows;
        event("s", "dependency", from.seat(), (from.start() + from.end()) / 2, flow);
        event("f", "dependency", to.seat(), (to.start() + to.end()) / 2, flow + ",\"bp\":\"e\"");
    }

    private void event(String phase, String name, int seat, long nanos, String more) throws IOException {
        out.write(separator + "{\"ph\":\"" + phase + "\",\"name\":" + quote(name) + ",\"pid\":1,\"tid\":" + (seat + 1)
                + ",\"ts\":" + micros(nanos) + "," + more + "}");
        separator = ",\n";
    }

    private static String micros(long nanos) {
        return BigDecimal.valueOf(nanos, 3).toPlainString();
    }

    private static String quote(String text) {
        var json = new StringBuilder("\"");
        text.chars().forEach(c -> json.append(c < ' ' || c == '"' || c == '\\' ? "\\u%04x".formatted(c) : (char) c));
        return json.append('"').toString();
    }
}
