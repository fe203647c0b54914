using System;
using System.Runtime.InteropServices;

namespace Visc;

/// <summary>
/// Serves a handle's memory. It is called from any thread that uses the handle, and from the finalizer's.
/// </summary>
public abstract unsafe class Allocator
{
    private static readonly visc_allocate_fn AllocateCallback = OnAllocate;
    private static readonly visc_release_fn ReleaseCallback = OnRelease;

    private readonly object gate = new();
    private GCHandle self;
    private int users;

    /// <summary>Returns zero, or throws, when it has no memory.</summary>
    protected abstract IntPtr Allocate(nuint bytes, nuint alignment);

    /// <summary>Must not throw.</summary>
    protected abstract void Release(IntPtr block, nuint bytes, nuint alignment);

    internal void Retain()
    {
        lock (gate)
        {
            if (users++ == 0) self = GCHandle.Alloc(this);
        }
    }

    internal void Drop()
    {
        lock (gate)
        {
            if (--users == 0) self.Free();
        }
    }

    private static Allocator From(void* context) => (Allocator)GCHandle.FromIntPtr((IntPtr)context).Target;

    [MonoPInvokeCallback(typeof(visc_allocate_fn))]
    private static void* OnAllocate(void* context, nuint bytes, nuint alignment)
    {
        try
        {
            return (void*)From(context).Allocate(bytes, alignment);
        }
        catch (Exception)
        {
            return null;
        }
    }

    [MonoPInvokeCallback(typeof(visc_release_fn))]
    private static void OnRelease(void* context, void* block, nuint bytes, nuint alignment) =>
        From(context).Release((IntPtr)block, bytes, alignment);

    /// <summary>An optional allocator's C struct, valid until this is disposed.</summary>
    internal readonly struct Lease : IDisposable
    {
        private readonly Allocator? held;

        public Lease(Allocator? allocator)
        {
            if (allocator == null) return;
            allocator.Retain();
            held = allocator;
            Pointer = (visc_allocator*)Marshal.AllocHGlobal(sizeof(visc_allocator));
            *Pointer = new visc_allocator
            {
                size = (uint)sizeof(visc_allocator),
                allocate = Marshal.GetFunctionPointerForDelegate(AllocateCallback),
                release = Marshal.GetFunctionPointerForDelegate(ReleaseCallback),
                context = (void*)GCHandle.ToIntPtr(allocator.self),
            };
        }

        public visc_allocator* Pointer { get; }

        public void Dispose()
        {
            Marshal.FreeHGlobal((IntPtr)Pointer);
            held?.Drop();
        }
    }
}
