import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Prints the errors that javac finds in each file. Each is compiled alone, since their classes share names. */
class Errors {
    public static void main(String[] files) throws IOException {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var manager = compiler.getStandardFileManager(null, null, null);
        var options = List.of("-proc:none");
        for (var file : files) {
            var collector = new DiagnosticCollector<JavaFileObject>();
            var sources = manager.getJavaFileObjects(file);
            var task = (JavacTask) compiler.getTask(null, manager, collector, options, null, sources);
            task.analyze();
            for (var diagnostic : collector.getDiagnostics()) {
                if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                    var message = diagnostic.getMessage(Locale.ROOT).split("\n")[0];
                    System.out.println(file + "\t" + diagnostic.getCode() + ": " + message);
                }
            }
        }
    }
}
