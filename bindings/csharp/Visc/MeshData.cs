using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Visc;

/// <summary>A triangle list, on the caller's arrays.</summary>
public unsafe ref struct MeshData
{
    public Strided<Vector3> Positions;
    /// <summary>Optional, and used only to simplify.</summary>
    public Strided<Vector3> Normals;
    /// <summary>Optional, and used only to simplify.</summary>
    public Strided<Vector2> Uvs;
    public MeshFlags Flags;

    private readonly Strided<uint> wideIndices;
    private readonly Strided<ushort> narrowIndices;
    private readonly uint indexSize;

    /// <summary>Takes the vertices in order.</summary>
    public MeshData(Strided<Vector3> positions) => Positions = positions;

    public MeshData(Strided<Vector3> positions, ReadOnlySpan<uint> indices) : this(positions)
    {
        wideIndices = indices;
        indexSize = 4;
    }

    /// <summary>For Unity's and Godot's arrays. A negative index is out of range.</summary>
    public MeshData(Strided<Vector3> positions, ReadOnlySpan<int> indices)
        : this(positions, MemoryMarshal.Cast<int, uint>(indices)) { }

    public MeshData(Strided<Vector3> positions, ReadOnlySpan<ushort> indices) : this(positions)
    {
        narrowIndices = indices;
        indexSize = 2;
    }

    public readonly int TriangleCount => Corners / 3;

    private readonly int Corners => indexSize == 0 ? Positions.Length : wideIndices.Length + narrowIndices.Length;

    internal delegate T User<T>(visc_mesh_data* mesh);

    /// <summary>Pins the arrays while `use` runs.</summary>
    internal readonly T Pin<T>(User<T> use)
    {
        if (Corners % 3 != 0) throw new ArgumentException($"{Corners} corners do not make whole triangles.");
        if (Normals.Length != 0) Check.Length(nameof(Normals), Normals.Length, Positions.Length);
        if (Uvs.Length != 0) Check.Length(nameof(Uvs), Uvs.Length, Positions.Length);
        fixed (byte* positions = Positions, normals = Normals, uvs = Uvs, wide = wideIndices, narrow = narrowIndices)
        {
            var mesh = new visc_mesh_data
            {
                size = (uint)sizeof(visc_mesh_data),
                flags = Flags,
                vertex_count = Positions.Count,
                triangle_count = (uint)TriangleCount,
                positions = positions,
                normals = normals,
                uvs = uvs,
                indices = indexSize == 2 ? narrow : wide,
                position_stride = Positions.Stride,
                normal_stride = Normals.Stride,
                uv_stride = Uvs.Stride,
                index_size = indexSize,
            };
            return use(&mesh);
        }
    }
}
