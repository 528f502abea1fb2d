// Prints the errors that Roslyn finds in each file. Each is compiled alone, since their classes share names.

using System;
using System.IO;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

const string NoMainMethod = "CS5001";

var coreLibrary = MetadataReference.CreateFromFile(typeof(object).Assembly.Location);
// Only a program may have statements at its top level.
var options = new CSharpCompilationOptions(OutputKind.ConsoleApplication, allowUnsafe: true);

foreach (var file in args)
{
    var tree = CSharpSyntaxTree.ParseText(File.ReadAllText(file));
    var compilation = CSharpCompilation.Create("Snippet", [tree], [coreLibrary], options);
    foreach (var diagnostic in compilation.GetDiagnostics())
    {
        if (diagnostic.Severity == DiagnosticSeverity.Error && diagnostic.Id != NoMainMethod)
        {
            Console.WriteLine($"{file}\t{diagnostic.Id}: {diagnostic.GetMessage()}");
        }
    }
}
