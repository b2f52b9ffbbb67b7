// Any properties of all articles, and any of their content features by place.
// :param {properties: ['title', 'score'], features: [0, 1]}
MATCH (article:Article:Wikiquality)
WITH article, CASE WHEN $features <> [] THEN article.features END AS features
RETURN article.page_id AS page_id, [name IN $properties | article[name]] + [place IN $features | features[place]] AS values
ORDER BY page_id
