using System;

namespace Visc;

/// <summary>A call failed, and changed nothing.</summary>
public sealed class ViscException : Exception
{
    internal ViscException(Status status, string cause) : base($"{cause} ({status.Name()})") => Status = status;

    public Status Status { get; }
}

internal static unsafe class Check
{
    public static void Call(Status status, visc_error* error)
    {
        JobSystem.ThrowPendingFailure();
        if (status != Status.Ok) throw Failure(status, error);
    }

    public static ViscException Failure(Status status, visc_error* error) => new(status, Library.Text(error->message));

    /// <summary>The C API takes one count for several arrays, and cannot notice a short one.</summary>
    public static void Length(string name, int length, int wanted)
    {
        if (length != wanted) throw new ArgumentException($"It has {length} elements, but {wanted} are needed.", name);
    }
}
