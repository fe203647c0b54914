using System;

namespace Visc;

/// <summary>
/// Occlusion culling for an engine with its own scene. Each frame: begin, draw occluders, test boxes.
/// </summary>
public sealed unsafe class Picture : ReadOnlyPicture, IDisposable
{
    private readonly NativeHandle handle;
    private readonly InstanceBuffer buffer = new();

    /// <summary>The default size is 256 by 144.</summary>
    public Picture(int? width = null, int? height = null, Kernel kernel = Kernel.Auto, Allocator? allocator = null)
    {
        using var memory = new Allocator.Lease(allocator);
        visc_picture_options options;
        Native.visc_picture_options_init(&options, (uint)sizeof(visc_picture_options));
        options.width = (uint?)width ?? options.width;
        options.height = (uint?)height ?? options.height;
        options.kernel = kernel;
        options.allocator = memory.Pointer;
        visc_error error;
        IntPtr created;
        Check.Call(Native.visc_picture_create(&options, &created, &error), &error);
        handle = new NativeHandle(created, Native.visc_picture_destroy, allocator);
    }

    /// <summary>Empties the picture and sets its view.</summary>
    public void Begin(View view)
    {
        visc_error error;
        Check.Call(Native.visc_picture_begin(handle, &view, &error), &error);
    }

    /// <summary>Any order is safe; nearest first is fastest.</summary>
    public void Draw(ReadOnlySpan<Instance> instances, JobSystem? jobs = null)
    {
        using var placed = buffer.Fill(instances);
        using var pool = new JobSystem.Lease(jobs);
        visc_jobs room;
        visc_error error;
        fixed (visc_instance* first = placed.Raw)
        {
            uint count = (uint)instances.Length, stride = (uint)sizeof(visc_instance);
            Check.Call(Native.visc_picture_draw(handle, first, count, stride, pool.CopyTo(&room), &error), &error);
        }
    }

    /// <summary>The same for members of a set, given by their numbers.</summary>
    public void Draw(OccluderSet set, Strided<int> members, JobSystem? jobs = null)
    {
        using var pool = new JobSystem.Lease(jobs);
        visc_jobs room;
        visc_error error;
        fixed (byte* first = members)
        {
            var status = Native.visc_picture_draw_set(
                handle, set.Handle, (uint*)first, members.Count, members.Stride, pool.CopyTo(&room), &error);
            Check.Call(status, &error);
        }
    }

    public void Dispose() => handle.Dispose();

    private protected override NativeHandle.Lease Open(out NativeHandle picture)
    {
        picture = handle;
        return default;
    }
}
