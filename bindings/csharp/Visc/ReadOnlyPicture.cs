using System;
using System.Numerics;

namespace Visc;

/// <summary>What can be done with any picture, a camera's included. Threads may do it at once.</summary>
public abstract unsafe class ReadOnlyPicture
{
    private protected ReadOnlyPicture() { }

    public PictureInfo Info
    {
        get
        {
            using var lease = Open(out var picture);
            var info = new PictureInfo();
            visc_error error;
            Check.Call(Native.visc_picture_get_info(picture, &info, &error), &error);
            return info;
        }
    }

    /// <summary>Writes whether each world box may be seen. After an exception, all may.</summary>
    public void Test(Strided<Box> boxes, Span<bool> visible, JobSystem? jobs = null)
    {
        visible.Fill(true);
        Check.Length(nameof(visible), visible.Length, boxes.Length);
        using var lease = Open(out var picture);
        using var pool = new JobSystem.Lease(jobs);
        visc_jobs room;
        visc_error error;
        fixed (void* first = boxes, answers = visible)
        {
            var status = Native.visc_picture_test(
                picture, (Box*)first, boxes.Count, boxes.Stride, (byte*)answers, pool.CopyTo(&room), &error);
            Check.Call(status, &error);
        }
    }

    /// <summary>The same for local boxes, each with its affine transform.</summary>
    public void TestLocal(Strided<Box> boxes, Strided<Matrix4x4> transforms, Span<bool> visible, JobSystem? jobs = null)
    {
        visible.Fill(true);
        Check.Length(nameof(visible), visible.Length, boxes.Length);
        Check.Length(nameof(transforms), transforms.Length, boxes.Length);
        using var lease = Open(out var picture);
        using var pool = new JobSystem.Lease(jobs);
        visc_jobs room;
        visc_error error;
        fixed (void* first = boxes, matrices = transforms, answers = visible)
        {
            var status = Native.visc_picture_test_local(
                picture, (Box*)first, (float*)matrices, boxes.Count, boxes.Stride, transforms.Stride, (byte*)answers,
                pool.CopyTo(&room), &error);
            Check.Call(status, &error);
        }
    }

    /// <summary>Writes width * height view depths, top row first, and infinity where the picture is empty.</summary>
    public void ReadDepths(Span<float> depths)
    {
        using var lease = Open(out var picture);
        visc_error error;
        fixed (float* first = depths)
            Check.Call(Native.visc_picture_read_depths(picture, first, (nuint)depths.Length, &error), &error);
    }

    /// <summary>Writes 4 * width * height bytes, top row first.</summary>
    public void ReadRgba(Span<byte> rgba)
    {
        using var lease = Open(out var picture);
        visc_error error;
        fixed (byte* first = rgba)
            Check.Call(Native.visc_picture_read_rgba(picture, first, (nuint)rgba.Length, &error), &error);
    }

    /// <summary>The lease keeps the picture's owner open.</summary>
    private protected abstract NativeHandle.Lease Open(out NativeHandle picture);
}

/// <summary>Asks the camera for its picture at every call, so that it cannot dangle.</summary>
[System.Diagnostics.CodeAnalysis.SuppressMessage("Design", "CA1001", Justification = "The handle is borrowed.")]
internal sealed unsafe class CameraPicture : ReadOnlyPicture
{
    private readonly NativeHandle camera, borrowed = new(IntPtr.Zero, null, null);
    private readonly uint eye;

    public CameraPicture(NativeHandle camera, uint eye) => (this.camera, this.eye) = (camera, eye);

    private protected override NativeHandle.Lease Open(out NativeHandle picture)
    {
        visc_error error;
        IntPtr found;
        Check.Call(Native.visc_camera_get_picture(camera, eye, &found, &error), &error);
        borrowed.Borrow(found);
        picture = borrowed;
        return camera.Hold();
    }
}
