using System.Runtime.CompilerServices;

namespace Stance.Tests;

/// <summary>The few assertions that the tests need, so that they run on any runtime with no framework.</summary>
internal static class Assert
{
    public static void True(bool condition, [CallerLineNumber] int line = 0) => Equal(true, condition, line);

    public static void Equal<T>(T expected, T actual, [CallerLineNumber] int line = 0)
    {
        if (!EqualityComparer<T>.Default.Equals(expected, actual))
        {
            throw new AssertionException($"line {line}: expected <{expected}>, but got <{actual}>");
        }
    }

    /// <summary>Compares the items, as text with commas between them.</summary>
    public static void Items<T>(string expected, IEnumerable<T> actual, [CallerLineNumber] int line = 0) =>
        Equal(expected, string.Join(", ", actual), line);

    public static void Contains(string part, string text, [CallerLineNumber] int line = 0) =>
        Equal(part, text.Contains(part) ? part : text, line);

    /// <summary>Wants exactly this type, because an ObjectDisposedException is an InvalidOperationException.</summary>
    public static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            action();
        }
        catch (Exception error)
        {
            return error.GetType() == typeof(T)
                ? (T)error
                : throw new AssertionException($"line {line}: expected {typeof(T).Name}, but got {error}");
        }
        throw new AssertionException($"line {line}: expected {typeof(T).Name}, but nothing was thrown");
    }

    private sealed class AssertionException(string message) : Exception(message);
}
