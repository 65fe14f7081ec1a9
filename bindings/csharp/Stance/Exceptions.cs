namespace Stance;

/// <summary>
/// An error that the engine reports about sheets, a save or a running world. A mistake in the calling code is an
/// <see cref="ArgumentException"/> or an <see cref="InvalidOperationException"/> instead.
/// </summary>
public class StanceException : Exception
{
    internal StanceException(string message, IReadOnlyList<Diagnostic> diagnostics) : base(message) =>
        Diagnostics = diagnostics;

    /// <summary>The errors and warnings that the message prints.</summary>
    public IReadOnlyList<Diagnostic> Diagnostics { get; }
}

/// <summary>Sheets or a save were refused. Nothing has changed.</summary>
public sealed class DataRefusedException : StanceException
{
    internal DataRefusedException(string message, IReadOnlyList<Diagnostic> diagnostics) : base(message, diagnostics)
    {
    }
}

/// <summary>
/// The call has done its work, but an agent was stopped or the world halted. The other agents go on, unless
/// <see cref="World.IsHalted"/> is true.
/// </summary>
public sealed class RunException : StanceException
{
    internal RunException(string message, IReadOnlyList<Diagnostic> diagnostics) : base(message, diagnostics)
    {
    }
}
