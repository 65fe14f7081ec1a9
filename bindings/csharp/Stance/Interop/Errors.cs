namespace Stance.Interop;

/// <summary>Reads the outcome of this thread's last native call. No other call may come in between.</summary>
internal static unsafe class Errors
{
    public static Diagnostic[] Diagnostics()
    {
        uint count = Native.stance_diagnostic_count();
        Diagnostic[] diagnostics = count == 0 ? [] : new Diagnostic[count];
        for (uint i = 0; i < count; i++)
        {
            diagnostics[i] = new Diagnostic(Native.stance_diagnostic_at(i));
        }
        return diagnostics;
    }

    public static void Check(Result result)
    {
        if (result == Result.Ok)
        {
            return;
        }
        string message = Utf8.Decode(Native.stance_error_text()).TrimEnd('\n');
        throw result switch
        {
            Result.Argument => new ArgumentException(WithoutPrefix(message)),
            Result.Handle or Result.NotAllowed => new InvalidOperationException(WithoutPrefix(message)),
            Result.Data => new DataRefusedException(message, Diagnostics()),
            Result.Run => new RunException(message, Diagnostics()),
            Result.Memory => new InsufficientMemoryException(WithoutPrefix(message)),
            _ => new StanceException(message, Diagnostics()),
        };
    }

    // The C API starts a message about misuse with "error:", and often with the name of a C function.
    private static string WithoutPrefix(string message) => WithoutLabel(WithoutLabel(message, "error: "), "stance_");

    private static string WithoutLabel(string message, string start) =>
        message.StartsWith(start, StringComparison.Ordinal) ? message[(message.IndexOf(' ') + 1)..] : message;
}
