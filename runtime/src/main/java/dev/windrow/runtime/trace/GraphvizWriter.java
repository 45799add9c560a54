package dev.windrow.runtime.trace;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Set;

/** Writes a trace's job graph in the DOT language. */
final class GraphvizWriter {
    private GraphvizWriter() {}

    static void write(Writer out, List<TracedJob> jobs, List<TracedJob> criticalPath) throws IOException {
        Set<TracedJob> critical = Set.copyOf(criticalPath);
        out.write("digraph jobs {\n  node [shape=box];\n");
        for (TracedJob job : jobs) {
            String label = quote(job.name() + "\n" + job.duration().toNanos() / 1000 + " µs");
            out.write(
                    "  j" + job.number + " [label=" + label + (critical.contains(job) ? ", style=bold" : "") + "];\n");
            for (TracedJob.Edge edge : job.edges) {
                String look = edge.container() == null ? "style=dashed" : "label=" + quote(edge.container());
                out.write("  j" + edge.from().number + " -> j" + job.number + " [" + look + "];\n");
            }
        }
        out.write("}\n");
    }

    /** Labels give meaning to backslashes and to HTML entities, as well as to quotes. */
    private static String quote(String text) {
        String escaped = text.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("&", "&amp;")
                .replace("\n", "\\n")
                .replaceAll("\\p{Cntrl}", " ");
        return '"' + escaped + '"';
    }
}
