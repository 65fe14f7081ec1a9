using System.Runtime.ExceptionServices;

namespace Stance;

// This part holds what goes wrong inside callbacks, until the call that ran them has ended.
public sealed partial class World
{
    // Each agent of a crowd may cause the same warning.
    private const int MaxCallbackWarnings = 100;

    private readonly List<Diagnostic> _callbackWarnings = [];
    private ExceptionDispatchInfo? _failure;

    internal void KeepWarnings(Diagnostic[] warnings) =>
        _callbackWarnings.AddRange(warnings.Take(MaxCallbackWarnings - _callbackWarnings.Count));

    internal void SetDiagnostics(Diagnostic[] diagnostics)
    {
        Diagnostics = _callbackWarnings.Count == 0 ? diagnostics : [.. _callbackWarnings, .. diagnostics];
        _callbackWarnings.Clear();
    }

    /// <summary>Keeps the first exception that callbacks throw in a call. Later ones often follow from it.</summary>
    internal void KeepFailure(Exception exception) => _failure ??= ExceptionDispatchInfo.Capture(exception);

    internal void ThrowFailure()
    {
        ExceptionDispatchInfo? failure = _failure;
        _failure = null;
        failure?.Throw();
    }
}
