namespace Stance;

/// <summary>Whether an agent runs, and if not, why.</summary>
public enum AgentStatus
{
    /// <summary>It has not started yet, or has been removed.</summary>
    Absent,

    /// <summary>It gets ticks and mail.</summary>
    Running,

    /// <summary>It has reached a top-level final state.</summary>
    Finished,

    /// <summary>It was stopped with an error.</summary>
    Stopped,
}
