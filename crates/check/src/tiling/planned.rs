//! An answer that comes with a plan for taking it apart.

use polycover_spec::Error;

use super::{Claim, Judge, Tiling, labels};
use crate::Fault;
use crate::plan::{self, Body, Step};

impl Judge<'_> {
    /// As [`assess`](Self::assess). The plan is replayed if the pieces are a solution.
    pub(crate) fn assess_plan(
        &mut self,
        tiling: Tiling<'_>,
        plan: &[Step<'_>],
    ) -> Result<(Vec<Fault>, Option<i64>), Error> {
        let claims = match tiling {
            Tiling::Pieces(claims) => claims,
            Tiling::Labels(labels) => {
                labels::read(self.puzzle, &mut self.shapes, &labels)?.likeliest().into_owned()
            }
        };
        let body = |claim: &Claim<'_>| {
            let kind = self.shapes.identify(claim).kind;
            let (label, entries) = (claim.label.to_string(), self.shapes.entries(kind).to_vec());
            Body { label, cells: claim.cells.clone(), entries }
        };
        let bodies: Vec<Body> = claims.iter().map(body).collect();
        let (mut faults, cost) = self.assess_pieces(&claims)?;
        if faults.is_empty() {
            faults.extend(plan::fault(self.puzzle, &bodies, plan)?);
        }
        Ok((faults, cost))
    }
}
