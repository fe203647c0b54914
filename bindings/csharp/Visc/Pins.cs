using System;
using System.Collections.Generic;

namespace Visc;

/// <summary>Holds any number of arrays still, for the calls that are not part of a frame.</summary>
internal sealed unsafe class Pins : IDisposable
{
    private readonly List<IDisposable> held = new();

    public T Keep<T>(T lease) where T : IDisposable
    {
        held.Add(lease);
        return lease;
    }

    public T* Add<T>(ReadOnlyMemory<T> items) where T : unmanaged =>
        items.IsEmpty ? null : (T*)Keep(items.Pin()).Pointer;

    public T* Copy<T>(T value) where T : unmanaged => Add<T>(new[] { value });

    public void Dispose() => held.ForEach(lease => lease.Dispose());
}
