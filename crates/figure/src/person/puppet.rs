//! A figure as other programs take one: bones with VRM's names, and meshes that are tied to them.

use footlights_mesh::{Curve, Drawing, Form, Mesh, Pattern, Target, Triangle};
use glam::{Affine3A, Vec3};

use super::skinning::{Bone, Tie, motions};
use super::{Figure, hands};
use crate::curve::ramp;
use crate::ghost;
use crate::mask::{Fitting, Mask};
use crate::rig::{Face, Pose};

const SIDE_NAMES: [&str; 2] = ["left", "right"];
const DIGIT_NAMES: [&str; 5] = ["Thumb", "Index", "Middle", "Ring", "Little"];
const JOINT_NAMES: [&str; 4] = ["Metacarpal", "Proximal", "Intermediate", "Distal"];

pub struct Puppet<'a> {
    figure: &'a Figure,
    /// Each comes after its parent.
    pub bones: Vec<Strut>,
}

/// A bone, at rest.
pub struct Strut {
    bone: Bone,
    pub name: String,
    pub parent: Option<usize>,
    pub rest: Vec3,
}

/// Cloth that hangs round the legs. Bones can only bring it near to where it should be.
pub struct Skirts {
    pub form: Form,
    /// Which of the figure's vertices its own are.
    sources: Vec<usize>,
}

impl<'a> Puppet<'a> {
    pub fn new(figure: &'a Figure) -> Self {
        let (mut puppet, rest) = (Self { figure, bones: Vec::new() }, &figure.skeleton().joints);
        let trunk = [
            (Bone::Hips, "hips", rest.hips),
            (Bone::Spine, "spine", rest.spine),
            (Bone::Chest, "chest", rest.chest),
            (Bone::Neck, "neck", rest.neck),
            (Bone::Head, "head", rest.head),
        ];
        puppet.chain(None, "", trunk);
        for (side, ((arm, leg), name)) in rest.arms.iter().zip(&rest.legs).zip(SIDE_NAMES).enumerate() {
            let arm_bones = [
                (Bone::Shoulder(side), "Shoulder", arm.shoulder),
                (Bone::UpperArm(side), "UpperArm", arm.upper),
                (Bone::Forearm(side), "LowerArm", arm.lower),
                (Bone::Hand(side), "Hand", arm.hand),
            ];
            let leg_bones = [
                (Bone::Thigh(side), "UpperLeg", leg.upper),
                (Bone::Shin(side), "LowerLeg", leg.lower),
                (Bone::Foot(side), "Foot", leg.foot),
            ];
            puppet.chain(Some(Bone::Chest), name, arm_bones);
            puppet.chain(Some(Bone::Hips), name, leg_bones);
            if puppet.is_fine() {
                let twist = (Bone::Wrist(side), "LowerArmTwist", arm.lower.midpoint(arm.hand));
                puppet.chain(Some(Bone::Forearm(side)), name, [twist]);
                (0..DIGIT_NAMES.len()).for_each(|digit| puppet.add_digit(side, digit));
            }
        }
        puppet
    }

    /// If not, it is all one mesh, with no fingers and a face that never changes.
    pub fn is_fine(&self) -> bool {
        !self.figure.physique.detail.is_rough()
    }

    pub fn head_bone(&self) -> usize {
        self.index_of(Bone::Head)
    }

    /// Where each bone is in a pose.
    pub fn placements(&self, pose: &Pose) -> Vec<Affine3A> {
        let motion = motions(self.figure.skeleton(), pose);
        self.bones.iter().map(|strut| motion(strut.bone).matrix() * Affine3A::from_translation(strut.rest)).collect()
    }

    /// All but the head and the skirts of a fine figure.
    pub fn body(&self) -> Form {
        let is_of_head = self.head_triangles();
        let (form, _) = self.tied(|it| !self.is_fine() || !is_of_head(it) && !self.is_draped(it));
        Form {
            drawing: if self.is_fine() { Drawing::default() } else { self.figure.drawing(&Face::default()) },
            ..form
        }
    }

    pub fn skirts(&self) -> Option<Skirts> {
        let (form, sources) = self.tied(|triangle| self.is_draped(triangle));
        (!sources.is_empty()).then_some(Skirts { form, sources })
    }

    /// Where the vertices of skirts must be at rest, for the bones to bring them to where they hang in a pose.
    pub fn unposed(&self, skirts: &Skirts, pose: &Pose) -> Vec<Vec3> {
        let (hung, motion) = (self.figure.mesh_in(pose), motions(self.figure.skeleton(), pose));
        let motions: Vec<_> = self.bones.iter().map(|strut| motion(strut.bone).matrix()).collect();
        let unpose = |(ties, &source): (&[(u8, f32); 4], &usize)| {
            let blend = ties.iter().fold(Affine3A::ZERO, |sum, &(bone, share)| {
                let Affine3A { matrix3, translation } = motions[usize::from(bone)];
                Affine3A { matrix3: sum.matrix3 + matrix3 * share, translation: sum.translation + translation * share }
            });
            blend.inverse().transform_point3(hung.vertices[source].position)
        };
        skirts.form.ties.iter().zip(&skirts.sources).map(unpose).collect()
    }

    /// The head about its bone, with one target that opens the jaw; and the means to put a face on it.
    pub fn head(&self) -> (Form, Mask<'a>) {
        let (figure, mut gaping) = (self.figure, self.figure.rest.clone());
        figure.jaw.open(&mut gaping.vertices, 1.0);
        let [shut, open] = [&figure.rest, &gaping].map(|whole| {
            let (mut mesh, _) = self.part_of(whole, self.head_triangles());
            mesh.transform(0..mesh.vertices.len(), Affine3A::from_translation(-figure.skeleton().joints.head));
            mesh
        });
        let fitting = Fitting { lift: 0.015, gap: 0.0018, midline: figure.likeness.head.nose_line };
        let mask = Mask::new(|face| figure.drawing(face), [&shut, &open], fitting);
        let positions = open.vertices.iter().zip(&shut.vertices).map(|(open, shut)| open.position - shut.position);
        let targets = vec![Target { positions: positions.collect(), normals: Vec::new() }];
        (Form { mesh: shut, targets, ..Form::default() }, mask)
    }

    /// The weights for the target of [`Puppet::head`].
    pub fn jaw(faces: &[(f32, Face)]) -> Curve<Vec<f32>> {
        let weights: Curve<_> = faces.iter().map(|(time, face)| (*time, vec![face.expression.jaw])).collect();
        weights.thinned(0.01)
    }

    fn chain<'n>(
        &mut self,
        mut parent: Option<Bone>,
        prefix: &str,
        bones: impl IntoIterator<Item = (Bone, &'n str, Vec3)>,
    ) {
        for (bone, name, rest) in bones {
            let parent = parent.replace(bone).map(|parent| self.index_of(parent));
            self.bones.push(Strut { bone, name: format!("{prefix}{name}"), parent, rest });
        }
    }

    fn add_digit(&mut self, side: usize, digit: usize) {
        let (names, skeleton) = (if digit == 0 { [0, 1, 3] } else { [1, 2, 3] }, self.figure.skeleton());
        let bones = (0..3).map(|joint| {
            (
                Bone::Finger { side, digit, joint },
                JOINT_NAMES[names[joint]],
                hands::knuckle(skeleton, side, digit, joint),
            )
        });
        self.chain(Some(Bone::Hand(side)), &format!("{}{}", SIDE_NAMES[side], DIGIT_NAMES[digit]), bones);
    }

    fn index_of(&self, bone: Bone) -> usize {
        let bone = match bone {
            Bone::Wrist(side) if !self.is_fine() => Bone::Forearm(side),
            _ => bone,
        };
        self.bones.iter().position(|strut| strut.bone == bone).expect("a figure is only tied to bones that it has")
    }

    fn is_draped(&self, triangle: &Triangle) -> bool {
        triangle.corners.iter().any(|&corner| matches!(self.figure.skin.tie_of(corner as usize), Tie::Draped(_)))
    }

    /// Picks out those that have the face on them, or move with the jaw.
    fn head_triangles(&self) -> impl Fn(&Triangle) -> bool {
        let (rest, mut moves) = (&self.figure.rest, vec![false; self.figure.rest.vertices.len()]);
        self.figure.jaw.vertices().for_each(|vertex| moves[vertex] = true);
        move |triangle| {
            rest.materials[usize::from(triangle.material.0)].pattern == Pattern::Drawing
                || triangle.corners.iter().any(|&corner| moves[corner as usize])
        }
    }

    fn part_of(&self, whole: &Mesh, is_wanted: impl Fn(&Triangle) -> bool) -> (Mesh, Vec<usize>) {
        let (mesh, sources) = whole.part(whole.triangles.iter().copied().filter(is_wanted).collect());
        (Mesh { veil: self.figure.is_ghost.then_some(ghost::EVEN_VEIL), ..mesh }, sources)
    }

    fn tied(&self, is_wanted: impl Fn(&Triangle) -> bool) -> (Form, Vec<usize>) {
        let (mesh, sources) = self.part_of(&self.figure.rest, is_wanted);
        let ties = sources.iter().map(|&vertex| self.ties_of(vertex)).collect();
        (Form { mesh, ties, ..Form::default() }, sources)
    }

    fn ties_of(&self, vertex: usize) -> [(u8, f32); 4] {
        let shares = match self.figure.skin.tie_of(vertex) {
            Tie::Bones(from, to, _) if self.index_of(from) == self.index_of(to) => vec![(from, 1.0)],
            Tie::Bones(from, to, share) => {
                let share = f32::from(share) / f32::from(Tie::WHOLE);
                vec![(from, 1.0 - share), (to, share)]
            }
            Tie::Draped(_) => {
                let (point, hip) = (self.figure.rest.vertices[vertex].position, self.figure.skeleton().hip_girth.x);
                let (down, left) = (-self.figure.physique.level_at(point.y), ramp(-hip, hip, point.x));
                let (legs, shins) = (ramp(-0.05, 0.25, down), ramp(0.4, 0.6, down));
                let leg =
                    |side, share: f32| [(Bone::Thigh(side), share * (1.0 - shins)), (Bone::Shin(side), share * shins)];
                [&[(Bone::Hips, 1.0 - legs)][..], &leg(0, legs * left), &leg(1, legs * (1.0 - left))].concat()
            }
        };
        let mut ties = shares.into_iter().filter(|&(_, share)| share > 0.0);
        std::array::from_fn(|_| ties.next().map_or((0, 0.0), |(bone, share)| (self.index_of(bone) as u8, share)))
    }
}
