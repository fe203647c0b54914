using System;
using System.ComponentModel;
using System.Runtime.InteropServices;

namespace Visc;

/// <summary>
/// An array that is read where it lies. Arrays and spans convert to it; see also <see cref="Strided.Field"/>.
/// </summary>
public readonly unsafe ref struct Strided<T> where T : unmanaged
{
    private readonly ReadOnlySpan<byte> first;

    internal Strided(ReadOnlySpan<byte> first, int length, int stride)
    {
        this.first = first;
        (Length, Stride) = (length, (uint)stride);
    }

    public int Length { get; }

    internal uint Count => (uint)Length;
    internal uint Stride { get; }

    [EditorBrowsable(EditorBrowsableState.Never)]
    public ref readonly byte GetPinnableReference() => ref first.GetPinnableReference();

    public static implicit operator Strided<T>(ReadOnlySpan<T> items) => Strided.Field<T, T>(items, 0);
    public static implicit operator Strided<T>(Span<T> items) => (ReadOnlySpan<T>)items;
    public static implicit operator Strided<T>(T[]? items) => (ReadOnlySpan<T>)items;
}

public static unsafe class Strided
{
    /// <summary>The field that lies `offset` bytes into each item, such as the position in a vertex.</summary>
    public static Strided<T> Field<TItem, T>(ReadOnlySpan<TItem> items, int offset)
        where TItem : unmanaged
        where T : unmanaged
    {
        if (offset < 0 || offset > sizeof(TItem) - sizeof(T)) throw new ArgumentOutOfRangeException(nameof(offset));
        // Only the first item becomes bytes: a span cannot count more than 2 GiB of them.
        var first = items.IsEmpty ? default : MemoryMarshal.AsBytes(items.Slice(0, 1)).Slice(offset);
        return new Strided<T>(first, items.Length, sizeof(TItem));
    }
}
